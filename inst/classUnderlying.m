## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{name} =} classUnderlying (@var{X})
## Return the class of the data in a gpuArray.  This is MATLAB's older name for
## @code{underlyingType}.
##
## @example
## @group
## name = classUnderlying (gpuArray (true))
##   @result{} name = logical
## @end group
## @end example
## @seealso{underlyingType, isaUnderlying}
## @end deftypefn

function name = classUnderlying (X)

  if (nargin != 1)
    print_usage ();
  endif

  name = underlyingType (X);

endfunction

%!demo
%! name = classUnderlying (gpuArray (single (1)))

%!assert (classUnderlying (gpuArray (single (1i))), "single")
%!assert (classUnderlying (int8 (1)), "int8")

%!error <Invalid call> classUnderlying ()
