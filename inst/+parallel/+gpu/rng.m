## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{s} =} parallel.gpu.rng (@dots{})
## MATLAB's earlier name for @code{gpurng}.
## @seealso{gpurng}
## @end deftypefn

function varargout = rng (varargin)

  [varargout{1:nargout}] = gpurng (varargin{:});

endfunction
