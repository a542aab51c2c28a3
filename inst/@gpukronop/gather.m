## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{K}, @dots{}] =} gather (@var{K}, @dots{})
## A Kronecker operator with its factors on the host.
## @end deftypefn

function varargout = gather (varargin)

  if (nargout > nargin)
    print_usage ();
  endif

  varargout = varargin;
  for k = 1:nargin
    K = varargin{k};
    if (! isa (K, "gpukronop"))
      varargout{k} = gather (K);
    elseif (K.on_device)
      K.on_device = false;
      varargout{k} = with_terms (K, K.scales, map_factors (@gather, K.factors));
    endif
  endfor

endfunction
