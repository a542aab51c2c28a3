## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isaUnderlying (@var{X}, @var{name})
## Return true if the data in @var{X} has the class @var{name}, or belongs to the
## category @qcode{"numeric"}, @qcode{"float"} or @qcode{"integer"}.
##
## @example
## @group
## tf = isaUnderlying (gpuArray (1), "float")
##   @result{} tf = 1
## @end group
## @end example
## @seealso{isUnderlyingType, underlyingType, isa}
## @end deftypefn

function tf = isaUnderlying (X, name)

  if (nargin != 2)
    print_usage ();
  elseif (! (ischar (name) && isrow (name)))
    error ("gpulinalg:invalid-argument", "isaUnderlying: NAME must be a string");
  endif

  if (isa (X, "gpukronop"))
    X = ones (underlyingType (X));
  endif
  tf = (isUnderlyingType (X, name)
        || (any (strcmpi (name, {"numeric", "float", "integer"}))
            && isa (X, tolower (name))));

endfunction

%!demo
%! tf = isaUnderlying (gpuArray (true), "numeric")

%!assert (isaUnderlying (gpuArray (1), "double"))
%!assert (isaUnderlying (gpuArray (single (1)), "Float"))
%!assert (! isaUnderlying (gpuArray (true), "numeric"))
%!assert (! isaUnderlying (gpuArray (1), "gpuArray"))

%!error <NAME must be a string> isaUnderlying (1, 2)
%!error <Invalid call> isaUnderlying ()
%!assert (isaUnderlying (gpukronop (1, 2), "float"))
