## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{name} =} underlyingType (@var{X})
## Return the class of the data in a gpuArray, or the class of any other value.
##
## @example
## @group
## name = underlyingType (gpuArray (single (1)))
##   @result{} name = single
## @end group
## @end example
## @seealso{class, gpuArray, isgpuarray}
## @end deftypefn

function name = underlyingType (X)

  if (nargin != 1)
    print_usage ();
  endif

  name = __gpulinalg__ ("underlyingType", X);

endfunction

%!demo
%! G = gpuArray ([true, false]);
%! printf ("a %s of %s\n", class (G), underlyingType (G));

%!assert (underlyingType (gpuArray (1i)), "double")
%!assert (underlyingType (gpuArray (single (1i))), "single")
%!assert (underlyingType (gpuArray (sparse (true))), "logical")
%!assert (underlyingType (int8 (1)), "int8")

%!error <Invalid call> underlyingType ()
