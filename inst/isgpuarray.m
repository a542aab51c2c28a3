## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isgpuarray (@var{X})
## Return true if @var{X} is a gpuArray.
##
## @example
## @group
## tf = isgpuarray (gpuArray (1) + 1)
##   @result{} tf = 1
## @end group
## @end example
## @seealso{gpuArray, underlyingType}
## @end deftypefn

function tf = isgpuarray (X)

  if (nargin != 1)
    print_usage ();
  endif

  tf = strcmp (class (X), "gpuArray");

endfunction

%!demo
%! ## One device operand is enough to keep the result there.
%! tf = isgpuarray (eye (2) * gpuArray ([1; 2]))

%!assert (isgpuarray (gpuArray ([])))
%!assert (! isgpuarray (1))
%!assert (! isgpuarray ({gpuArray(1)}))

%!error <Invalid call> isgpuarray ()
