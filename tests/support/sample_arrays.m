## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{samples} =} sample_arrays ()
## Return a struct with a small value of each kind that a gpuArray can hold.
##
## The files in @file{tests/fixtures} hold these very values.
## @end deftypefn

function samples = sample_arrays ()

  samples.scalar = pi;
  samples.matrix = [1, -2, NaN; 0.1, Inf, 6];
  samples.single = single ([1.5, 2; 3, 4]);
  samples.complex = [1i, 2; 3, 4 - 1i];
  samples.single_complex = single ([1i; 2]);
  samples.not_narrowed = complex ([1, 2]);
  samples.logical = [true, false; false, false];
  samples.n_d = reshape (1:24, 2, 3, 4);
  samples.empty = zeros (0, 3);
  samples.sparse = sparse ([1, 0, 2; 0, 0, 3]);
  samples.sparse_complex = sparse ([0, 1i; 2, 0]);
  samples.sparse_logical = sparse ([true, false]);
  samples.sparse_zero = sparse (3, 2);
  samples.diagonal = diag ([1, 0, 3], 3, 4);
  samples.diagonal_single_complex = diag (single ([1i, 2]));
  samples.permutation = eye (4)(:, [2, 3, 4, 1]);

endfunction
