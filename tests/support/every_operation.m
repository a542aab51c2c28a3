## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{operations}, @var{operands}] =} every_operation ()
## Return a call of each kind that the package implements, and host operands
## for them.
##
## Each row of @var{operations} has a function of the struct @var{operands},
## whose fields may be replaced by gpuArrays, and its result in plain Octave.
## The calls of Octave's own functions are listed in the folder @file{calls}.
## @end deftypefn

function [operations, x] = every_operation ()

  n = 6;
  x.A = magic (n) + 200 * eye (n);
  x.Z = x.A + 1i * x.A';
  x.L = tril (x.A);
  x.S = sparse (x.A .* (mod (x.A, 3) == 0) + eye (n));
  x.T = tril (x.S);
  x.D = diag (1:n);
  x.p = [3, 1, 6, 2, 5, 4];
  x.P = eye (n)(x.p, :);
  x.v = (1:n)';

  wrappers = {
    @(x) gpukron (x.A, x.Z', x.v),             kron(x.A, x.Z', x.v)
    @(x) gpukron (x.S, x.D),                   kron(x.S, x.D)
    @(x) gputrmm (x.L, x.Z),                   x.L * x.Z
    @(x) gputrmm (x.A, x.A, "upper", "lower"), triu(x.A) * x.L
    @(x) gputrsm (x.L, x.Z, "right"),          x.Z / x.L
    @(x) gputrsm (x.T, x.v, "transpose"),      x.T' \ x.v
    @(x) gputrsm_with_estimate (x.L, x.v),    x.L \ x.v
    @(x) gpuperm (x.S, x.p),                   x.S(x.p, x.p)
    @(x) gpuperm (x.A, x.p, ":", "inverse"),   x.P' * x.A
    @(x) gpuinvperm (x.p),                     (x.P' * x.v)'};

  overloaded = rows_from ("calls");
  results = cellfun (@(f) f (x), overloaded, "UniformOutput", false);
  operations = [wrappers; overloaded, results];

endfunction

function X = gputrsm_with_estimate (A, B)
  [X, r] = gputrsm (A, B);
endfunction
