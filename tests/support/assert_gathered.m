## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_gathered (@dots{})
## Call @code{assert} on the gathered arguments.
## @end deftypefn

function assert_gathered (varargin)

  [varargin{:}] = gather (varargin{:});
  assert (varargin{:});

endfunction
