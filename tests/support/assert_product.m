## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_product (@var{m}, @var{k}, @var{n}, @var{shapeA}, @var{shapeB}, @var{type})
## Assert that @code{gputrmm} gives Octave's product of random parts of an
## @var{m} by @var{k} and a @var{k} by @var{n} matrix, each stored in a form
## chosen at random.  The entries are small integers, so that it is exact.
## @end deftypefn

function assert_product (m, k, n, shapeA, shapeB, type)

  [A, poisonedA] = named_part (round (3 * random_of_type (m, k, type)), shapeA);
  [B, poisonedB] = named_part (round (3 * random_of_type (k, n, type)), shapeB);
  try
    assert_same (gputrmm (any_form (poisonedA), any_form (poisonedB), shapeA, shapeB), A * B);
  catch err
    error ("%s %dx%d times %s %dx%d, type %d: %s", shapeA, m, k, shapeB, k, n, type,
           err.message(1:min (end, 400)));
  end_try_catch

endfunction
