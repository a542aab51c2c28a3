## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{args} =} __gpu_grids__ (@var{name}, @dots{})
## Internal function: the arguments of an interpolation with every grid spelt
## out and on the device, so that Octave's file indexes no host array.
## @var{args} is @code{[]} for a method that needs the host.
## @end deftypefn

function args = __gpu_grids__ (name, varargin)

  args = [];
  count = find ([cellfun("ischar", varargin), true], 1) - 1;
  [arrays, options] = deal (varargin(1:count), varargin(count+1:end));
  words = lower (options(cellfun ("ischar", options)));
  known = {"linear", "*linear", "nearest", "*nearest", "previous", "next", ...
           "extrap", "left", "right"};
  if (count == 0 || ! all (ismember (words, known)))
    return;
  endif

  V = arrays{1};
  rank = merge (strcmp (name, "interp1"), 1, ndims (V));
  if (strcmp (name, "ppval"))
    if (isscalar (V) && all (isfield (V, {"breaks", "coefs"})))
      [arrays{1}.breaks, arrays{1}.coefs] = deal (uploaded (V.breaks), uploaded (V.coefs));
    endif
  elseif (count == rank + 1 && rank == 1)
    arrays = [{1:merge(isvector (V), numel (V), rows (V))}, arrays];
  elseif (count == rank + 1 && ! isvector (V) && ! strcmp (name, "interp3"))
    arrays = [grids(name, size (V), 1), arrays];
  elseif (count <= 2 && any (strcmp (name, {"interp2", "interpn"})) && ! isvector (V))
    halvings = gather ([arrays(2:end), {1}]{1});
    if (isnumeric (halvings) && isscalar (halvings) && isindex (halvings + 1))
      queries = grids (name, size (V), 2 ^ -double (halvings));
      queries{2} = queries{2}(:);
      arrays = [grids(name, size (V), 1), {V}, queries];
    endif
  endif
  args = [cellfun(@uploaded, arrays, "UniformOutput", false), ...
          cellfun(@gather, options, "UniformOutput", false)];

endfunction

function x = grids (name, sizes, step)

  x = arrayfun (@(n) 1:step:n, sizes, "UniformOutput", false);
  if (strcmp (name, "interp2"))
    x = fliplr (x);
  endif

endfunction

function x = uploaded (x)

  if (isnumeric (x) || islogical (x))
    x = gpuArray (x);
  endif

endfunction
