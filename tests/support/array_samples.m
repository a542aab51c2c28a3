## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{matrices}, @var{vectors}, @var{pages}] =} array_samples ()
## Small operands for @code{assert_on_device}, of every type and stored form,
## with ties, NaN and Inf among them.  Their arithmetic is exact.
## @end deftypefn

function [matrices, vectors, pages] = array_samples ()

  A = [3, -4, 0, 5; 5, 5, -5, 0; 1, 5, -5, 2];
  Z = [3+4i, -5, 0, 5; 5i, 4-3i, 1i, 0; -3-4i, 5, -1i, 2];
  matrices = {A, single(A), Z, single(Z), A > 0, {A, @transpose}, {Z, @ctranspose}, ...
              {1i * A, @(x) x * 1i}, diag([1, -2, 0]), eye(3)([2, 3, 1], :), ...
              [NaN, 1, NaN; NaN, NaN, 0; 2, -Inf, Inf]};
  vectors = {A(:)', single(A(:)), Z(:).', {Z(1,:), @ctranspose}, A(:) > 0, [2, NaN, 1, NaN, 1]};
  pages = {reshape([A, -A], 2, 3, 4), reshape(Z, 2, 1, 3, 2), reshape(A > 0, 1, 1, 12)};

endfunction
