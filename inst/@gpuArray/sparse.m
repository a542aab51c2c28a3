## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{S} =} sparse (@var{G})
## Convert a gpuArray to sparse storage on the device.  The forms with more
## arguments are built on the host.
## @end deftypefn

function S = sparse (varargin)
  S = __gpulinalg__ ("sparse", varargin{:});
endfunction
