## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{e} =} backward_error (@var{T}, @var{X}, @var{B})
## The residual of @code{@var{T} * @var{X} = @var{B}}, relative to the norms of
## @var{T} and @var{X}, in units of the @code{eps} of @var{X}.
## @end deftypefn

function e = backward_error (T, X, B)

  [T, X, B] = gather (T, X, B);
  e = norm (double (B) - double (T) * double (X), 1) / double (norm (T, 1)) ...
      / double (norm (X, 1)) / double (eps (class (X)));

endfunction
