## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_as_loop (@var{reason}, @var{outputs}, @var{f}, @var{X}, @dots{})
## Assert that @code{arrayfun} gives gpuArrays what Octave's loop gives the
## expanded host arrays.  With an empty @var{reason} it must not fall back.
## Otherwise it must, and on a GPU for a reason that matches.
## @end deftypefn

function assert_as_loop (reason, outputs, f, varargin)

  warning (merge (isempty (reason), "error", "off"), "gpulinalg:host-fallback", "local");
  grid = 0;
  for X = varargin
    grid = grid + zeros (size (X{1}));
  endfor
  spread = cellfun (@(X) repmat (X, size (grid) ./ size (X, 1:ndims (grid))), varargin,
                    "UniformOutput", false);
  state = rand ("state");
  [expected{1:outputs}] = arrayfun (f, spread{:});

  rand ("state", state);
  on_device = [true, cellfun("numel", varargin(2:end)) > 1];
  varargin(on_device) = cellfun (@gpuArray, varargin(on_device), "UniformOutput", false);
  gpufallbacks ("reset");
  [observed{1:outputs}] = arrayfun (f, varargin{:});
  assert_same (observed, expected, [1e-12, 1e-5], "gpuArray");
  if (! isempty (reason) && canUseGPU ())
    assert (! isempty (regexp (gpufallbacks ().reason, reason)), "the reason is: %s",
            gpufallbacks ().reason);
  endif

endfunction
