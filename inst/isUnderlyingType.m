## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isUnderlyingType (@var{X}, @var{name})
## Return true if @code{underlyingType (@var{X})} is @var{name}.
##
## @example
## @group
## tf = isUnderlyingType (gpuArray (1), "double")
##   @result{} tf = 1
## @end group
## @end example
## @seealso{underlyingType, isaUnderlying}
## @end deftypefn

function tf = isUnderlyingType (X, name)

  if (nargin != 2)
    print_usage ();
  elseif (! (ischar (name) && isrow (name)))
    error ("gpulinalg:invalid-argument", "isUnderlyingType: NAME must be a string");
  endif

  tf = strcmpi (underlyingType (X), name);

endfunction

%!demo
%! tf = isUnderlyingType (gpuArray (single (1)), "single")

%!assert (isUnderlyingType (gpuArray (single (1)), "Single"))
%!assert (! isUnderlyingType (gpuArray (1), "float"))
%!assert (isUnderlyingType ("text", "char"))

%!error <NAME must be a string> isUnderlyingType (1, 2)
%!error <Invalid call> isUnderlyingType ()
