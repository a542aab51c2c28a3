## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} issymmetric (@var{K})
## @deftypefnx {} {@var{tf} =} issymmetric (@var{K}, @var{tol})
## @deftypefnx {} {@var{tf} =} issymmetric (@var{K}, "skew", @dots{})
## Whether a Kronecker operator equals its transpose, by the rules of its
## @code{ishermitian}.
## @end deftypefn

function tf = issymmetric (varargin)
  tf = has_symmetry (@issymmetric, @transpose, varargin{:});
endfunction
