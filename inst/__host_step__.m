## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} __host_step__ (@var{step}, @dots{})
## The steps that the core's solvers leave to Octave: a function of Octave's, or
## one in this file, which serve Kronecker operators.
## @end deftypefn

function varargout = __host_step__ (step, varargin)

  ## The solver warns of the whole system.
  warning ("off", "Octave:singular-matrix", "local");
  warning ("off", "Octave:nearly-singular-matrix", "local");
  [varargout{1:nargout}] = feval (step, varargin{:});

endfunction

function signs = signs_at_peaks (x)
  signs = sign (x) .* (abs (x) == max (abs (x)));
endfunction

## A = P * L * U * Q
function [P, L, U, Q] = sparse_lu (A)

  [L, U, P, Q] = lu (A);
  [P, Q] = deal (P', Q');

endfunction

## The next two make the forms of core/kronsolve/pair_form.h.  Without B, it is the identity.

function [left, right, values, growth, log_det, S, T] = triangular_form (varargin)

  [P, A, B] = largest_first (varargin{:});
  growth = 1;
  if (nargin == 1)
    [Z, S] = schur (A);
    if (! istriu (S))
      [Z, S] = rsf2csf (Z, S);
    endif
    [Q, T, log_det] = deal (Z', B, [0, 1]);
  else
    [log_det, S, T, Q, Z] = triangular_qz (A, B);
  endif
  [left, right, values] = deal (Q * P, P' * Z, [diag(S), diag(T)]);

endfunction

## A * right = images * diag (values(:,1)), and likewise with B.
function [left, right, values, growth, log_det, conjugate_pairs, drift] = diagonal_form (varargin)

  [P, pair{1:2}] = largest_first (varargin{:});
  [reciprocal, divisor, conjugate_pairs] = deal (1, 2, 0);
  if (nargin == 2)
    [reciprocal, divisor] = max (cellfun (@rcond, pair));
  endif
  if (reciprocal > 0.01)  # so a standard problem is as accurate, and is faster
    values = ones (rows (P), 2);
    [right, lambda] = eig (pair{divisor} \ pair{3-divisor}, "vector");
    [~, order] = sort (-sign (imag (lambda)));
    [right, values(:,3-divisor)] = deal (right(:,order), lambda(order));
    conjugate_pairs = nnz (imag (lambda) > 0) * (isreal (pair{1}) && isreal (pair{2}));
    images = pair{divisor} * right;
    [log_det(1), log_det(2)] = gpulogdet (pair{divisor});
  else
    [log_det, S, T, ~, ~, right] = triangular_qz (pair{:});
    values = [diag(S), diag(T)];
    weights = values' ./ sumsq (values, 2)';
    images = (pair{1} * right) .* weights(1,:) + (pair{2} * right) .* weights(2,:);
    images(! isfinite (images)) = 0;
  endif
  drift = determinant_drift (values, log_det(1), pair{:});
  left = inv (images);
  ## The root mean square of what an error is multiplied by, on its way there and back.
  growth = max (norm (left, "fro") * norm (right, "fro") / rows (P), 1);
  growth = merge (all (isfinite ([left(:); right(:)])), growth, Inf);
  [left, right] = deal (left * P, P' * right);

endfunction

## The eigenvalues' mean relative error, from how far their products are from the determinants that
## LU finds for A, B and a combination of the two.
function drift = determinant_drift (values, log_modulus, A, B)

  weights = [1, 0, 1; 0, 1, 1i * median(abs (values(:,1) ./ values(:,2)))];
  by_lu = arrayfun (@(a, b) gpulogdet (a * A + b * B), weights(1,:), weights(2,:));
  drift = sum (abs (by_lu - log_modulus - sum (log (abs (values * weights)), 1))) / rows (A);

endfunction

## The QR algorithm keeps the small eigenvalues of a graded matrix if its entries shrink downwards.
function [P, A, B] = largest_first (A, B = eye (rows (A)))

  sizes = norm (A, 1, "columns")' .* norm (A, 1, "rows");
  if (nargin == 2)
    sizes .*= norm (B, 1, "columns")' .* norm (B, 1, "rows");
  endif
  [~, order] = sort (floor (log2 (sizes / max (sizes)) / -10));
  P = eye (rows (A))(order,:);
  A = P * double (A) * P';
  if (nargin == 2)
    B = P * double (B) * P';
  endif

endfunction

## A real pair stays real if its eigenvalues are.
function [log_det, varargout] = triangular_qz (A, B)

  [varargout{1:nargout-1}] = qz (A, B);
  if (! istriu (varargout{1}))
    [varargout{1:nargout-1}] = qz (complex (A), complex (B));
  endif
  log_det = [0, 1 / sign(det (varargout{3}) * det (varargout{4}))];

endfunction
