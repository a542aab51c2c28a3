## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} ishermitian (@var{K})
## @deftypefnx {} {@var{tf} =} ishermitian (@var{K}, @var{tol})
## @deftypefnx {} {@var{tf} =} ishermitian (@var{K}, "skew", @dots{})
## Whether a Kronecker operator equals its conjugate transpose, up to rounding.
##
## A factor counts as Hermitian up to @code{rows * eps} of its norm.  For an operator
## of over 1024 rows, @var{tol} applies to the Frobenius norm.
## @end deftypefn

function tf = ishermitian (varargin)
  tf = has_symmetry (@ishermitian, @ctranspose, varargin{:});
endfunction
