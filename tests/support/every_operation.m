## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{operations}, @var{operands}] =} every_operation ()
## Return a call of each kind that the package implements, and host operands
## for them.
##
## Each row of @var{operations} has a function of the struct @var{operands},
## whose fields may be replaced by gpuArrays, and its result in plain Octave.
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

  overloaded = {
    @(x) x.Z'; @(x) x.S'; @(x) kron (x.S', x.S); @(x) kron (x.P, x.P)
    @(x) x.A * x.Z; @(x) x.v' * x.L; @(x) x.L' \ x.v; @(x) chol (x.A' * x.A)
    @(x) (x.L * x.L') \ x.v; @(x) x.A \ x.v; @(x) triu (x.Z, 1)
    @(x) x.P * x.S; @(x) x.A * x.P; @(x) x.D * x.A; @(x) x.S(x.p, :)
    @(x) x.S * x.v; @(x) x.S' * x.Z; @(x) x.S * x.S; @(x) x.T \ x.A
    @(x) x.S + 2i * x.S'; @(x) full (x.S); @(x) sparse (x.A); @(x) diag (x.S)
    @(x) x.A .* x.v - 1; @(x) sqrt (-x.A); @(x) x.Z .* conj (x.Z) > 900
    @(x) sum (x.Z, 2); @(x) max (x.A); @(x) norm (x.Z, "fro"); @(x) single (x.Z)
    @(x) x.A(x.p, 2:3); @(x) x.A(x.A > 30); @(x) [x.A, x.v; x.p, 1]
    @(x) subsasgn (x.A, substruct ("()", {x.p, 2}), x.v); @(x) diag (x.v)
    @(x) isequal (x.A, x.L); @(x) x.Z' * x.Z; @(x) x.S * x.S'; @(x) prod (x.A); @(x) x.A ^ 3
    @(x) find (x.A > 30, 2); @(x) spdiags (x.A, -2:3, 6, 6); @(x) ones (2, "like", x.A)
    @(x) cumprod (x.v); @(x) erf (x.v)};

  results = cellfun (@(f) f (x), overloaded, "UniformOutput", false);
  operations = [wrappers; overloaded, results];

endfunction

function X = gputrsm_with_estimate (A, B)
  [X, r] = gputrsm (A, B);
endfunction
