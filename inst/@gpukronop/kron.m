## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} kron (@var{A}, @var{B}, @dots{})
## A Kronecker product with an operator among its factors, as an operator.
## @seealso{gpukronop}
## @end deftypefn

function K = kron (varargin)

  if (nargin < 2)
    print_usage ();
  endif
  K = gpukronop (varargin{:});

endfunction
