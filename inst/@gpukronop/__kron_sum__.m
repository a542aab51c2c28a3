## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} __kron_sum__ (@var{K1}, @var{K2}, @dots{})
## The Kronecker sum of square operators.
## @end deftypefn

function K = __kron_sum__ (varargin)

  identities = cellfun (@identity_like, varargin, "UniformOutput", false);
  scales = [];
  factors = {};
  for k = 1:nargin
    scales = [scales, varargin{k}.scales];
    for product = varargin{k}.factors
      factors{end+1} = [identities{1:k-1}, product{1}, identities{k+1:end}];
    endfor
  endfor
  K = varargin{1};
  K.on_device = any (cellfun (@isgpuarray, varargin));
  K = with_terms (K, scales, placed (factors, K.on_device));

endfunction
