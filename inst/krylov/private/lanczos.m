## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{X}, @var{lambda}] =} lanczos (@var{A}, @var{request}, @var{with_vectors})
## Some eigenpairs of a Hermitian matrix, by the Lanczos method with thick
## restarts.  The function @var{A} multiplies by it.  Pairs that have not
## converged come last, and are NaN.
##
## @var{request} has the fields @code{k}, @code{p}, @code{tol}, @code{maxit} and
## @code{v0} of @code{eigs}, the order @code{n}, @code{on_device}, and the function
## @code{order}, which gives the positions of eigenvalues, the most wanted first.
## @end deftypefn

## Between cycles  A * V = V * T + v * coupling',  with [V, v] orthonormal.  V
## and v are on the device if the matrix is, and T is on the host.  Products take all of V, whose
## unused columns are zero, since cutting those off would copy it.
##
## One starting vector finds only one copy of a multiple eigenvalue, except through
## rounding.  So converged pairs are locked, and the search goes on from a new vector.
##
## T is accurate to eps * a_norm, which hides values far below the largest.  So
## pairs that dwarf a wanted one are deflated: they move to U and mu, and the
## method starts again on the complement of U, where A has a smaller norm.

function [X, lambda] = lanczos (A, request, with_vectors)

  [n, k, p] = deal (request.n, request.k, request.p);
  place = merge (request.on_device, {"gpuArray"}, {});
  V = zeros (n, p, place{:});
  U = zeros (n, 0, place{:});
  mu = zeros (0, 1);
  if (isempty (request.v0))
    v = random_direction (U, V);
  else
    v = V(:,1) + request.v0(:);
    v /= norm (v);
  endif
  T = zeros (p);
  coupling = zeros (p, 1);
  locked = Inf (k, 1);
  kept = a_norm = cycle = 0;
  ## As many products as MAXIT of ARPACK's cycles can take.  The cycles here are shorter.
  products_left = p + (request.maxit - 1) * (p - k);

  while (true)
    known = V * coupling;
    for j = kept+1:p
      V(:,j) = v;
      T(:,j) = T(j,:) = coupling;
      [w, T(j,j), beta, parts] = next_direction (A, U, V, v, known);
      a_norm = max ([a_norm, abs(T(j,j)), beta]);
      if (kept == 0 && ! isempty (mu))
        ## Deflation lowers the rounding of a product only as far as A is graded.
        a_norm = max (a_norm, gather (norm (parts)) / (8 * eps));
      endif
      if (beta > 4 * eps * a_norm)
        known = beta * v;
        v = w / beta;
      else  # V spans an invariant subspace, and w is only rounding errors
        known = beta = 0;
        v = random_direction (U, V);
      endif
      coupling = beta * ((1:p)' == j);
    endfor
    products_left -= p - kept;

    [S, theta] = eig (T, "vector");
    wanted = request.order (theta);
    S = S(:,wanted);
    theta = theta(wanted);
    spans_all = (numel (mu) + p == n);
    coupling = beta * S(p,:)' * ! spans_all;
    ## The number of Ritz values that are wanted, beside those in mu.
    m = max (1, nnz (request.order ([mu; theta])(1:k) > numel (mu)));
    allowed = max (request.tol * abs (theta(1:m)), eps * a_norm);
    converged = (abs (coupling(1:m)) <= allowed);

    large = values_to_deflate (theta, coupling, m, a_norm, request.tol);
    if (products_left <= 0 && ! isempty (large))
      converged &= ismember ((1:m)', large);
    elseif (! isempty (large) && numel (mu) + numel (large) <= 2 * request.p)
      mu = [mu; theta(large)];
      U = with_eigenvectors (A, U, V * S(:,large));
      p = min (p, n - numel (mu));
      V = zeros (n, p, place{:});
      v = random_direction (U, V);
      ## Three passes of Gram-Schmidt keep U out of a product only to eps^3 of its norm.
      a_norm = eps^2 * max (abs (mu));
      [T, coupling, locked, kept] = deal (zeros (p), zeros (p, 1), Inf (k, 1), 0);
      continue;
    endif

    noise = max (allowed) + 50 * eps * a_norm;
    must_lock = all (converged) && any (abs (theta(1:m) - locked(1:m)) > noise);
    if (products_left <= 0 || spans_all
        || (all (converged) && is_complete (theta, coupling, m, noise, must_lock)))
      break;
    endif

    kept = merge (must_lock, m, restart_size (m, p, ++cycle));
    is_kept = ((1:p)' <= kept);
    V *= S .* is_kept';
    T = full (diag (theta .* is_kept));
    coupling .*= is_kept & ! must_lock;
    if (must_lock)
      locked(1:m) = theta(1:m);
      v = random_direction (U, V);
    endif
  endwhile

  lambda = [mu; theta(1:m)];
  found = request.order (lambda)(1:k);
  found = found([true(size (mu)); converged](found));
  missing = k - numel (found);
  lambda = [lambda(found); NaN(missing, 1)];
  X = [];
  if (with_vectors)
    X = [[U, V * S(:,1:m)](:,found), NaN(n, missing)];
  endif

endfunction

## The positions of the Ritz values to deflate, the largest first: those far
## above one of the first m, if at least half of such values have converged.
function large = values_to_deflate (theta, residuals, m, a_norm, tol)

  spread = 1e4;
  [moduli, large] = sort (abs (theta), "descend");
  large = large(moduli > a_norm / spread);
  count = sum (cumprod (abs (residuals(large)) <= eps * a_norm));
  is_dwarfed = any (abs (theta(1:m)) < a_norm / max (spread, tol / eps));
  large = large(1:count * (is_dwarfed && 2 * count >= numel (large)));

endfunction

## A step of the power method makes the small entries of an eigenvector accurate.
function U = with_eigenvectors (A, U, X)

  for j = 1:columns (X)
    u = orthogonal_to (U, deflated_product (A, U, X(:,j)));
    U = [U, u / norm(u)];
  endfor

endfunction

## Whether there is no use in looking for further copies of the first k values.
## Only a copy of a value ahead of the kth would change the answer.  If the latest
## search found nothing new, such a copy is ruled out once the next Ritz pair's
## residual is far below its distance from those values.
function tf = is_complete (theta, residuals, k, noise, has_new_values)

  ahead = theta(abs (theta(1:k) - theta(k)) > noise);
  has_room = (numel (theta) > k + 1);
  tf = (isempty (ahead) || ! has_room
        || (! has_new_values && abs (residuals(k+1)) <= min (abs (ahead - theta(k+1))) / 100));

endfunction

## The number of Ritz vectors to keep in a restart.
## A fixed size would discard much the same Ritz values each time, and damp only
## those.  Multiples of the golden ratio spread the sizes evenly.
function kept = restart_size (k, p, cycle)

  share = 0.15 + 0.5 * mod (0.618 * cycle, 1);
  kept = min (k + max (1, floor (share * (p - k))), p - 1);

endfunction

## A * v = known + alpha * v + w on the complement of U, with w orthogonal to V
## and beta its norm.  For V the recurrence serves as the first of Gram-Schmidt's
## two passes.  The second finds PARTS along V, which are rounding errors.
function [w, alpha, beta, parts] = next_direction (A, U, V, v, known)

  w = deflated_product (A, U, v) - known;
  alpha = real (dot (v, w));
  w -= alpha .* v;
  parts = V' * w;
  w = orthogonal_to (U, w - V * parts);
  found = gather_together (alpha, norm (w));
  if (! all (isfinite (found)))
    error ("eigs: A and OPTS.v0 must be finite, and so must their products");
  endif
  alpha = found(1);
  beta = found(2);

endfunction

function w = deflated_product (A, U, v)
  w = orthogonal_to (U, orthogonal_to (U, double (A (v))));
endfunction

function w = orthogonal_to (V, w)
  if (! isempty (V))
    w -= V * (V' * w);
  endif
endfunction

function v = random_direction (U, V)

  place = merge (isgpuarray (U), {"gpuArray"}, {});
  v = randn (rows (U), 1, place{:});
  for pass = 1:2
    v = orthogonal_to (U, orthogonal_to (V, v));
  endfor
  v /= norm (v);

endfunction
