## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} __gpu_pagefun__ (@var{f}, @dots{})
## Undocumented internal function: @code{pagefun} as a loop over host arrays.
## @end deftypefn

function varargout = __gpu_pagefun__ (f, varargin)

  paged = find (cellfun ("ndims", varargin) > 2);

  ## Broadcasting the page numbers gives each operand's page for each result's.
  numbers = cellfun (@page_numbers, varargin(paged), "UniformOutput", false);
  try
    grid = 0;
    for n = numbers
      grid = grid + n{1};
    endfor
  catch
    error ("Octave:nonconformant-args",
           "pagefun: nonconformant arguments (the dimensions past the second do not broadcast)");
  end_try_catch
  numbers = cellfun (@(n) n + zeros (size (grid)), numbers, "UniformOutput", false);

  pages = cell (nargout, numel (grid));
  args = varargin;
  for k = 1:numel (grid)
    for i = 1:numel (paged)
      args{paged(i)} = varargin{paged(i)}(:,:,numbers{i}(k));
    endfor
    [pages{:,k}] = feval (f, args{:});
  endfor
  for i = 1:nargout
    varargout{i} = stacked (pages(i,:), size (grid)(3:end));
  endfor

endfunction

function numbers = page_numbers (x)

  numbers = zeros ([1, 1, size(x)(3:end)]);
  numbers(:) = 1:numel (numbers);

endfunction

function y = stacked (pages, dims)

  if (isempty (pages))
    y = zeros ([0, 0, dims]);
    return;
  endif
  odd = find (! cellfun (@(y) ismatrix (y) && size_equal (y, pages{1}), pages), 1);
  if (odd)
    text = @(y) sprintf ("%dx", size (y))(1:end-1);
    error ("gpulinalg:invalid-argument",
           "pagefun: F gives a %s result for page 1, but %s for page %d; they must be matrices of one size",
           text (pages{1}), text (pages{odd}), odd);
  endif
  sparse_ones = cellfun ("issparse", pages);
  pages(sparse_ones) = cellfun (@full, pages(sparse_ones), "UniformOutput", false);
  y = reshape (cat (3, pages{:}), [size(pages{1}), dims]);

endfunction
