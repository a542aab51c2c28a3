## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_rounded (@dots{})
## Like @code{assert_gathered}, but where no tolerance is given, allow
## floating-point numbers to differ by a device's rounding.
## @end deftypefn

function assert_rounded (varargin)

  if (nargin == 2 && isfloat (varargin{2}))
    varargin{3} = -100 * eps;
  endif
  [varargin{:}] = gather (varargin{:});
  assert (varargin{:});
  ## With a tolerance, assert no longer compares these.
  if (nargin == 2)
    kind = @(X) {class(X), issparse(X)};
    assert (kind (varargin{1}), kind (varargin{2}));
  endif

endfunction
