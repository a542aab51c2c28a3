## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{n} =} norm (@var{G})
## @deftypefnx {} {@var{n} =} norm (@var{G}, @var{p})
## Compute the norm of a gpuArray.  The GPU does @var{p} = 1, @code{Inf} and
## @qcode{"fro"}, and for a vector also 2.
## @end deftypefn

function y = norm (varargin)
  y = __gpulinalg__ ("norm", varargin{:});
endfunction
