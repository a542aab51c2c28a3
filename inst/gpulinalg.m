## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} gpulinalg ()
## Structured linear algebra on the GPU, or on the CPU where there is none.
##
## These functions return a gpuArray if given one, and otherwise an ordinary matrix:
##
## @table @code
## @item gpukron
## Kronecker products.
##
## @item gpukronop
## @itemx gpukronsum
## Operators that stand for a Kronecker product or sum, without forming it.
##
## @item expmv
## The exponential of an operator or a matrix, applied to vectors.
##
## @item gputrmm
## @itemx gputrsm
## Triangular products and solves.
##
## @item gpuperm
## @itemx gpuinvperm
## Permutations of rows and columns.
##
## @item pagemtimes
## @itemx pagemldivide
## @itemx pagefun
## Products, solves and factors of many small matrices at once.
## @end table
##
## @code{gpuArray} puts an array on the device, where operators and functions
## then work on it, and @code{gather} brings it back:
##
## @example
## @group
## A = gpuArray ([4, 2; 2, 2]);
## x = gather (A \ [6; 4])'
##   @result{} x =
##        1   1
## @end group
## @end example
##
## Work that goes to the host instead gives the warning
## @qcode{"gpulinalg:host-fallback"}.  @code{gpuDevice} describes and chooses
## the card.  Every function has a @code{demo}, and calling @code{gpulinalg}
## lists them all.
## @seealso{gpuArray, gpuDevice, gpurng, gputimeit}
## @end deftypefn

function gpulinalg ()

  files = glob (fullfile (fileparts (mfilename ("fullpath")), {"", "pages"}, "[a-z]*.m"));
  [~, names] = cellfun (@fileparts, files, "UniformOutput", false);
  puts (list_in_columns (sort (names)));

endfunction

%!demo
%! gpulinalg ()

%!assert (regexp (evalc ("gpulinalg ()"), '\<gputrsm\>'))
