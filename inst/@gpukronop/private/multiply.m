## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{Y} =} multiply (@var{K}, @var{X}, @var{on_left})
## @code{@var{K} * @var{X}}, or @code{@var{X} * @var{K}}, for sizes that fit.
## @end deftypefn

function Y = multiply (K, X, on_left)

  if (K.on_device)
    X = gpuArray (X);
  endif
  Y = __gpulinalg__ ("gpukronop", K.scales, K.factors, {K.host_cache}, X, on_left);

endfunction
