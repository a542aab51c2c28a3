## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{I} =} eye (@var{n}, "like", @var{G})
## @deftypefnx {} {@var{I} =} eye (@var{m}, @var{n}, "like", @var{G})
## Make an identity matrix as a gpuArray with the underlying type of @var{G},
## sparse if @var{G} is.
## @end deftypefn

function y = eye (varargin)
  y = __gpulinalg__ ("eye", varargin{:});
endfunction
