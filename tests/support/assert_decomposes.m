## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_decomposes (@var{name}, @var{A}, @dots{})
## Assert that @qcode{"lu"}, @qcode{"qr"}, @qcode{"eig"} or @qcode{"svd"} of
## @code{gpuArray (@var{A})}, with any further arguments, has factors of the
## right form whose product is @var{A}.
## @end deftypefn

function assert_decomposes (name, A, varargin)

  switch (name)
    case "lu"
      [L, U, P] = gathered_outputs (@lu, A, varargin{:});
      assert (istril (L) && istriu (U) && all (diag (L(1:columns (L), :)) == 1));
      assert (max (abs (L(:))) < 1.5);
      assert_residual (L * U, P * A);
    case "qr"
      [Q, R] = gathered_outputs (@qr, A, varargin{:});
      assert (istriu (R));
      assert_orthonormal (Q);
      assert_residual (Q * R, A);
    case "eig"
      [V, D] = gathered_outputs (@eig, A, varargin{:});
      assert (isreal (D) && issorted (diag (D)));
      assert_orthonormal (V);
      assert_residual (V * D * V', A);
      assert_residual (gathered_outputs (@eig, A), diag (D), norm (A, 1));
    case "svd"
      [U, S, V] = gathered_outputs (@svd, A, varargin{:});
      s = diag (S(1:min (size (S)), 1:min (size (S))));
      assert (isreal (s) && issorted (-s) && s(end) >= 0);
      assert_orthonormal (U);
      assert_orthonormal (V);
      assert_residual (U * S * V', A);
      assert_residual (gathered_outputs (@svd, A), s, norm (A, 1));
  endswitch

endfunction

function assert_orthonormal (Q)
  assert_residual (Q' * Q, eye (columns (Q)), rows (Q) / columns (Q));
endfunction
