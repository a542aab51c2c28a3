## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{S}, @var{T}, @var{theta}] =} sorted_schur (@var{H}, @var{order}, @var{request})
## A Schur form @code{@var{H} = @var{S} * @var{T} * @var{S}'} of a host matrix, with its
## eigenvalues @var{theta} in the order that the function @var{order} gives.
##
## @var{T} is diagonal if @code{@var{request}.is_hermitian}.  Otherwise, if
## @code{@var{request}.is_real}, it has a block of order 2 for each conjugate pair.
## @end deftypefn

function [S, T, theta] = sorted_schur (H, order, request)

  if (request.is_hermitian)
    [S, theta] = eig (H, "vector");
    wanted = order (theta);
    [S, theta] = deal (S(:,wanted), theta(wanted));
    T = full (diag (theta));
    return;
  endif

  [S, T] = schur (H, merge (request.is_real, "real", "complex"));
  [theta, pairs] = diagonal_values (T);
  place(order (theta),1) = 0:rows (T)-1;
  place(pairs) = place(pairs+1) = min (place(pairs), place(pairs+1));
  ## ordschur is a stable partition, so one call for each bit makes a radix sort.
  for bit = 2 .^ (0:log2 (rows (T)))
    is_first = ! bitand (place, bit);
    [S, T] = ordschur (S, T, is_first);
    place = [place(is_first); place(! is_first)];
  endfor
  theta = diagonal_values (T);

endfunction

## PAIRS has the first row of each block of order 2, whose diagonal LAPACK makes constant.
function [theta, pairs] = diagonal_values (T)

  theta = diag (T);
  pairs = find (T(2:rows (T)+1:end))(:);
  at = sub2ind (size (T), pairs, pairs);
  height = sqrt (abs (T(at+1))) .* sqrt (abs (T(at+rows (T))));
  theta([pairs; pairs+1]) += 1i * [height; -height];

endfunction
