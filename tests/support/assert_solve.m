## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_solve (@var{n}, @var{count}, @var{type}, @var{shape}, @var{side})
## @deftypefnx {} {} assert_solve (@dots{}, @var{transposition})
## Assert that @code{gputrsm} solves a random system of order @var{n} with
## @var{count} right-hand sides, each operand stored in a form chosen at random.
## @end deftypefn

function assert_solve (n, count, type, shape, side, varargin)

  A = random_of_type (n, n, type) / (3 * sqrt (n)) + 2 * eye (n);
  [T, poisoned] = named_part (A, shape);
  if (! isempty (varargin))
    T = feval (varargin{1}, T);
  endif
  B = random_of_type (n, count, type);
  turn = @(X) X;
  if (strcmp (side, "right"))
    turn = @transpose;
  endif

  X = gather (gputrsm (any_form (poisoned), any_form (turn (B)), shape, side, varargin{:}));
  assert (class (X), class (B));
  e = backward_error (turn (T), turn (X), B);
  assert (e <= 4, "order %d, %d columns, type %d, %s: backward error %g eps", n, count,
          type, strjoin ([{shape, side}, varargin]), e);

endfunction
