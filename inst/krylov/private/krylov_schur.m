## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{X}, @var{lambda}] =} krylov_schur (@var{A}, @var{request})
## Some eigenpairs of the matrix that the function @var{A} multiplies by: those
## that converge, the most wanted first.  @var{request} is as from @code{eigs_request}.
##
## This is Stewart's Krylov-Schur method, which for a Hermitian matrix is
## Lanczos's with thick restarts.
## @end deftypefn

## Between cycles  A * V = V * T + v * coupling,  with [V, v] orthonormal.  V and v
## are where the matrix is, and T and the row COUPLING are on the host.  Products
## take all of V, whose unused columns are zero, since cutting those off would copy it.
##
## One starting vector finds only one copy of a multiple eigenvalue, except through
## rounding.  So converged vectors are locked, and the search goes on from a new one.
##
## T is accurate to eps * a_norm, which hides values far below the largest.  So
## values that dwarf a wanted one are deflated: they move to mu and their Schur vectors
## to U, and the method starts again on the complement of U, where A has a smaller norm.

function [X, lambda] = krylov_schur (A, request)

  [n, k] = deal (request.n, request.k);
  ## The kth value and the next may each bring a conjugate.
  p = max (request.p, (k + 4) * ! request.is_hermitian);
  basis = empty_basis (request.put (zeros (n, 0)), p, request.v0);
  mu = zeros (0, 1);
  locked = [];
  cycle = 0;
  ## As many products as MAXIT of ARPACK's cycles can take.  The cycles here are shorter.
  products_left = p + (request.maxit - 1) * (p - k);

  while (true)
    products_left -= rows (basis.T) - basis.kept;
    basis = extended (basis, A, request.is_hermitian);
    ritz = ritz_values (basis, mu, request);

    [large, S] = values_to_deflate (basis, ritz, request);
    if (products_left <= 0 && ! isempty (large))
      ritz.converged &= (abs (ritz.theta(1:ritz.m)) >= (1 - sqrt (eps)) * abs (large(end)));
    elseif (! isempty (large) && numel (mu) + numel (large) <= 2 * p)
      mu = [mu; large];
      basis = deflated (basis, A, S, max (abs (mu)));
      locked = [];
      continue;
    endif

    must_lock = all (ritz.converged) && has_new_values (ritz, locked);
    if (products_left <= 0 || numel (mu) + rows (basis.T) == n
        || (all (ritz.converged) && is_complete (ritz, must_lock, request)))
      break;
    elseif (must_lock)
      locked = ritz.theta(1:ritz.m);
      basis = truncated (basis, ritz, ritz.m);
      basis.coupling(:) = 0;
      basis.v = random_direction (basis.U, basis.V);
    else
      basis = truncated (basis, ritz, restart_size (ritz, ++cycle));
    endif
  endwhile

  lambda = [mu; ritz.theta(1:ritz.m)];
  found = request.order (lambda)(1:k);
  found = found([true(size (mu)); ritz.converged](found));
  X = [];
  if (request.with_vectors)
    X = eigenvectors (A, basis, ritz, lambda, found, request);
  endif
  lambda = lambda(found,1);

endfunction

function basis = empty_basis (U, p, v0 = [])

  p = min (p, rows (U) - columns (U));
  place = merge (isgpuarray (U), {"gpuArray"}, {});
  basis = struct ("T", zeros (p), "coupling", zeros (1, p), "kept", 0, "a_norm", 0);
  basis.U = U;
  basis.V = zeros (rows (U), p, place{:});
  if (isempty (v0))
    basis.v = random_direction (U, basis.V);
  else
    basis.v = v0 / norm (v0);
  endif

endfunction

## Fill the unused columns of V by Arnoldi's steps, each with one synchronisation.
function basis = extended (basis, A, is_hermitian)

  [U, V, v, T, coupling, a_norm] = deal (basis.U, basis.V, basis.v, basis.T, basis.coupling,
                                         basis.a_norm);
  p = rows (T);
  if (is_hermitian)
    known = V * coupling';
  endif
  for j = basis.kept+1:p
    V(:,j) = v;
    T(j,:) = coupling;
    w = deflated_product (A, U, v);
    if (is_hermitian)
      T(:,j) = coupling;
      [w, T(j,j), beta] = lanczos_step (U, V, v, w - known);
    else
      [w, T(:,j), beta] = arnoldi_step (U, V, w);
    endif
    if (! all (isfinite ([T(:,j); beta])))
      error ("eigs: A and OPTS.v0 must be finite, and so must their products");
    endif
    a_norm = max ([a_norm; abs(T(:,j)); beta]);
    beta *= (beta > 4 * eps * a_norm);
    if (is_hermitian)
      known = beta * v;
    endif
    if (beta > 0)
      v = w / beta;
    else  # V spans an invariant subspace, and w is only rounding errors
      v = random_direction (U, V);
    endif
    coupling = beta * ((1:p) == j);
  endfor
  coupling *= (columns (U) + p < rows (U));
  [basis.V, basis.v, basis.T, basis.coupling, basis.a_norm] = deal (V, v, T, coupling, a_norm);

endfunction

## Two passes of Gram-Schmidt take V * h out of w, and leave the norm beta.
function [w, h, beta] = arnoldi_step (U, V, w)

  h = V' * w;
  w -= V * h;
  rest = V' * w;
  w = orthogonal_to (U, w - V * rest);
  found = gather_together (h + rest, norm (w));
  h = found(1:end-1);
  beta = real (found(end));

endfunction

## The recurrence, whose last term is alpha * v, serves as Gram-Schmidt's first pass.
function [w, alpha, beta] = lanczos_step (U, V, v, w)

  alpha = real (dot (v, w));
  w = orthogonal_to (U, orthogonal_to (V, w - alpha .* v));
  found = gather_together (alpha, norm (w));
  alpha = found(1);
  beta = found(2);

endfunction

## The sorted Schur form S, T and theta of the basis, and the residuals of its Schur
## vectors.  The first m values are wanted beside mu.  Values within NOISE count as equal.
function ritz = ritz_values (basis, mu, request)

  among_theta = @(positions) positions(positions > numel (mu)) - numel (mu);
  order = @(theta) among_theta (request.order ([mu; theta]));
  [S, T, theta] = sorted_schur (basis.T, order, request);
  m = max (1, nnz (request.order ([mu; theta])(1:request.k) > numel (mu)));
  m += splits_pair (T, m);
  residuals = abs (basis.coupling * S)';
  allowed = max (request.tol * abs (theta(1:m)), eps * basis.a_norm);
  converged = (residuals(1:m) <= allowed);
  noise = max (allowed) + 50 * eps * basis.a_norm;
  if (! request.is_hermitian)  # an eigenvector needs all the Schur vectors before it
    count = sum (cumprod (converged));
    converged = ((1:m)' <= count - splits_pair (T, count));
    noise += 1e-10 * min (abs (theta(1:m)));
  endif
  ritz = struct ("S", S, "T", T, "theta", theta, "m", m, "residuals", residuals,
                 "converged", converged, "noise", noise);

endfunction

## Whether a cut after column j of a Schur form would part two conjugates.
function tf = splits_pair (T, j)
  tf = (j > 0 && j < rows (T) && T(j+1,j) != 0);
endfunction

## The Ritz values to deflate, the largest first, and their Schur vectors in the
## basis: those far above a wanted one, if at least half of such values have converged.
function [large, S] = values_to_deflate (basis, ritz, request)

  spread = 1e4;
  large = S = [];
  if (any (abs (ritz.theta(1:ritz.m)) < basis.a_norm / max (spread, request.tol / eps)))
    [S, T, theta] = sorted_schur (basis.T, @(theta) nthargout (2, @sort, -abs (theta)), request);
    is_large = (abs (theta) > basis.a_norm / spread);
    count = sum (cumprod (is_large & abs (basis.coupling * S)' <= eps * basis.a_norm));
    count -= splits_pair (T, count);
    count *= (2 * count >= nnz (is_large));
    [large, S] = deal (theta(1:count), S(:,1:count));
  endif

endfunction

## An empty basis, whose U has gained the span of V * S.
function basis = deflated (basis, A, S, largest)

  U = with_power_steps (A, basis.U, basis.V * S);
  basis = empty_basis (U, rows (basis.T));
  ## Deflation lowers the rounding of a product only as far as A is graded.  Three
  ## passes of Gram-Schmidt keep U out of a product only to eps^3 of its norm.
  v = basis.v;
  rounding = norm (deflated_product (A, U, v) - deflated_product (A, U, 0.7 * v) / 0.7);
  basis.a_norm = max (gather (rounding) / (8 * eps), eps^2 * largest);

endfunction

## Append X to U.  A step of the power method makes its small entries accurate.
function U = with_power_steps (A, U, X)

  for j = 1:columns (X)
    u = orthogonal_to (U, deflated_product (A, U, X(:,j)));
    U = [U, u / norm(u)];
  endfor

endfunction

function basis = truncated (basis, ritz, kept)

  is_kept = ((1:rows (ritz.T)) <= kept);
  S = ritz.S .* is_kept;
  basis.V *= S;
  basis.coupling *= S;
  basis.T = ritz.T .* (is_kept' & is_kept);
  basis.kept = kept;

endfunction

## The number of Schur vectors to keep in a restart.
## A fixed size would discard much the same Ritz values each time, and damp only
## those.  Multiples of the golden ratio spread the sizes evenly.
function kept = restart_size (ritz, cycle)

  [m, p] = deal (ritz.m, rows (ritz.T));
  share = 0.15 + 0.5 * mod (0.618 * cycle, 1);
  kept = min (m + max (1, floor (share * (p - m))), p - 1);
  kept += splits_pair (ritz.T, kept) * merge (kept < p - 1, 1, -1);

endfunction

## Values that are wanted equally may change places, so the parts are compared in order.
function tf = has_new_values (ritz, locked)

  parts = @(z) sort ([real(z), imag(z)], 1);
  tf = (numel (locked) != ritz.m
        || any (abs (parts (ritz.theta(1:ritz.m)) - parts (locked))(:) > ritz.noise));

endfunction

## Whether there is no use in looking for further copies of the first m values.
## Only a copy of a value ahead of the mth would change the answer.  If the latest
## search found nothing new, such a copy is ruled out once the next Ritz pair's
## residual is far below its distance from those values.  "be" has one at each end.
function tf = is_complete (ritz, has_new_values, request)

  [theta, m] = deal (ritz.theta, ritz.m);
  ahead = theta(1:m - splits_pair (ritz.T, m - 1));
  ahead = ahead(abs (ahead - ahead(end)) > ritz.noise);
  next = m + (1:1 + strcmp (request.sigma, "be"));
  tf = (isempty (ahead) || next(end) >= numel (theta)
        || (! has_new_values
            && all (ritz.residuals(next)' <= min (abs (ahead - theta(next).'), [], 1) / 100)));

endfunction

## The unit eigenvectors for lambda(found), from the Schur vectors.
function X = eigenvectors (A, basis, ritz, lambda, found, request)

  [U, m] = deal (basis.U, ritz.m);
  X = basis.V * ritz.S(:,1:m);
  ## Solves near an eigenvalue are not quite Hermitian, and one more of them mends X.
  if (request.is_hermitian && isnumeric (request.sigma)
      && any (abs (ritz.theta) < 1e-6 * abs (ritz.theta(m))))
    X = with_power_steps (A, U, X);
  else
    X = [U, X];
  endif
  if (request.is_hermitian || isempty (found))
    X = X(:,found);
    return;
  endif

  T = blkdiag (zeros (columns (U)), ritz.T(1:m,1:m));
  if (! isempty (U))
    for j = 1:columns (X)
      T(1:columns (U),j) = gather (U' * double (A (X(:,j))));
    endfor
    T = triu (T) + diag (diag (T, -1) .* (request.is_real & imag (lambda(1:end-1)) > 0), -1);
  endif
  [Y, ~] = eig (T, "nobalance");  # which keeps the order of the diagonal
  X *= Y(:,found);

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
