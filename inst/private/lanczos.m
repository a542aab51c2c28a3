## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{X}, @var{lambda}] =} lanczos (@var{A}, @var{request}, @var{with_vectors})
## Some eigenpairs of a Hermitian @var{A}, by the Lanczos method with thick
## restarts.  Those that have not converged come last, and are NaN.
##
## @var{request} has the fields @code{k}, @code{p}, @code{tol}, @code{maxit} and
## @code{v0} of @code{eigs}, and the function @code{order}, which gives the
## positions of eigenvalues, the most wanted first.
## @end deftypefn

## Between cycles  A * V = V * T + v * coupling',  with [V, v] orthonormal.  V
## and v are where A is, and T is on the host.  Products take all of V, whose
## unused columns are zero, since cutting those off would copy it.
##
## One starting vector shows only one copy of a multiple eigenvalue, but for
## rounding.  So what has converged is locked, and a new vector looks for more.

function [X, lambda] = lanczos (A, request, with_vectors)

  [k, p] = deal (request.k, request.p);
  place = merge (isgpuarray (A), {"gpuArray"}, {});
  V = zeros (rows (A), p, place{:});
  if (isempty (request.v0))
    v = random_direction (V);
  else
    v = V(:,1) + request.v0(:);
    v /= norm (v);
  endif
  T = zeros (p);
  coupling = zeros (p, 1);
  locked = Inf (k, 1);
  kept = a_norm = cycle = 0;
  ## As many as ARPACK's cycles can take.  Those here are shorter.
  products_left = p + (request.maxit - 1) * (p - k);

  while (true)
    known = V * coupling;
    for j = kept+1:p
      V(:,j) = v;
      T(:,j) = T(j,:) = coupling;
      [w, T(j,j), beta] = next_direction (A, V, v, known);
      a_norm = max ([a_norm, abs(T(j,j)), beta]);
      if (beta > 4 * eps * a_norm)
        known = beta * v;
        v = w / beta;
      else  # V spans an invariant subspace, and w is only rounding errors
        known = beta = 0;
        v = random_direction (V);
      endif
      coupling = beta * ((1:p)' == j);
    endfor
    products_left -= p - kept;

    [S, theta] = eig (T, "vector");
    wanted = request.order (theta);
    S = S(:,wanted);
    theta = theta(wanted);
    coupling = beta * S(p,:)';
    allowed = max (request.tol * abs (theta(1:k)), eps * a_norm);
    converged = (abs (coupling(1:k)) <= allowed);
    noise = max (allowed) + 50 * eps * a_norm;
    must_lock = all (converged) && any (abs (theta(1:k) - locked) > noise);
    if (products_left <= 0
        || (all (converged) && is_complete (theta, coupling, k, noise, must_lock)))
      break;
    endif

    kept = merge (must_lock, k, restart_size (k, p, ++cycle));
    is_kept = ((1:p)' <= kept);
    V *= S .* is_kept';
    T = full (diag (theta .* is_kept));
    coupling .*= is_kept & ! must_lock;
    if (must_lock)
      locked = theta(1:k);
      v = random_direction (V);
    endif
  endwhile

  missing = k - nnz (converged);
  lambda = [theta(converged); NaN(missing, 1)];
  X = [];
  if (with_vectors)
    X = V * [S(:,converged), NaN(p, missing)];
  endif

endfunction

## Whether there is no use in looking for further copies of the first k values.
## Only those of a value ahead of the last would count.  If the search has found
## nothing new, they cannot hide once the next Ritz vector holds little of them.
function tf = is_complete (theta, residuals, k, noise, has_new_values)

  ahead = theta(abs (theta(1:k) - theta(k)) > noise);
  has_room = (numel (theta) > k + 1);
  tf = (isempty (ahead) || ! has_room
        || (! has_new_values && abs (residuals(k+1)) <= min (abs (ahead - theta(k+1))) / 100));

endfunction

## A fixed size would discard much the same Ritz values each time, and damp only
## those.  Multiples of the golden ratio spread the sizes evenly.
function kept = restart_size (k, p, cycle)

  share = 0.15 + 0.5 * mod (0.618 * cycle, 1);
  kept = min (k + max (1, floor (share * (p - k))), p - 1);

endfunction

## A * v = known + alpha * v + w, with w orthogonal to V and beta its norm.  The
## recurrence serves as the first of Gram-Schmidt's two passes.
function [w, alpha, beta] = next_direction (A, V, v, known)

  w = double (A * v) - known;
  alpha = real (dot (v, w));
  w = orthogonal_to (V, w - alpha .* v);
  found = gather_together (alpha, norm (w));
  if (! all (isfinite (found)))
    error ("eigs: A and OPTS.v0 must be finite, and so must their products");
  endif
  alpha = found(1);
  beta = found(2);

endfunction

function w = orthogonal_to (V, w)
  w -= V * (V' * w);
endfunction

function v = random_direction (V)

  place = merge (isgpuarray (V), {"gpuArray"}, {});
  v = orthogonal_to (V, orthogonal_to (V, randn (rows (V), 1, place{:})));
  v /= norm (v);

endfunction
