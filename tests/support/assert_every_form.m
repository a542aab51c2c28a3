## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_every_form (@var{f}, @var{tol}, @var{A}, @var{B})
## Assert that @code{@var{f} (@var{A})} or @code{@var{f} (@var{A}, @var{B})} is
## Octave's answer, as a gpuArray and with no fallback, for every stored form of
## the operands, and with either of two left on the host.
## @end deftypefn

function assert_every_form (f, tol, varargin)

  expected = f (varargin{:});
  warning ("error", "gpulinalg:host-fallback", "local");
  left = stored_forms (varargin{1});
  if (numel (varargin) == 1)
    operands = left;
  else
    right = stored_forms (varargin{2});
    [i, j] = ndgrid (1:numel (left), 1:numel (right));
    operands = [left(i(:)'), varargin(1), left(1); right(j(:)'), right(1), varargin(2)];
  endif

  for k = 1:columns (operands)
    try
      fallbacks = __gpulinalg__ ("fallback_count");
      observed = f (operands{:,k});
      fell_back(k) = (__gpulinalg__ ("fallback_count") > fallbacks);
      assert_same (observed, expected, tol, "gpuArray");
    catch failure
      kinds = cellfun (@(x) [mat2str(size (x)) " " typeinfo(x)], varargin, "UniformOutput", false);
      error ("%s of %s, form %d: %s", func2str (f), strjoin (kinds, " and "), k, failure.message);
    end_try_catch
  endfor
  assert_not_all_fallbacks (fell_back);

endfunction
