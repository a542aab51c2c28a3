## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{fault} =} compare_with_octave (@var{problem}, @var{A})
## Say in what a gpuArray does worse than Octave on one of @code{hard_problems},
## or return an empty text.
##
## Each error may be ten times Octave's, or a small multiple of eps.  Since one
## error can be small by luck, Octave's is the largest for @var{A} and for ten
## matrices that differ from it in the last bit.  Where that exceeds 1%, the
## problem is ill posed in that measure, which is then left out.
##
## A warning of singularity must come where Octave's does, give or take a factor
## of ten in the condition number.
## @end deftypefn

function fault = compare_with_octave (problem, A)

  fault = "";
  [theirs, they_warn] = errors_of (problem, problem.octaves, A);
  try
    [ours, we_warn] = errors_of (problem, problem.ours, gpuArray (A));
  catch failure
    fault = failure.message;
    return;
  end_try_catch

  unit = eps (class (A));
  ## Only \ and / turn to least squares at a zero pivot.  The others give Inf, and say so.
  is_refused = we_warn && any (isinf (ours)) && rcond (A) < unit;
  is_worse = @(theirs) (ours > max (10 * theirs, 20 * sqrt (min (size (A))) * unit) & theirs < 0.01
                        & ! is_refused);
  for attempt = 1:10
    if (any (is_worse (theirs)))
      theirs = max (theirs, errors_of (problem, problem.octaves, perturbed (A)));
    endif
  endfor

  k = find (is_worse (theirs), 1);
  if (k)
    fault = sprintf ("error %d is %.3g eps, and Octave's %.3g", k, ours(k) / unit, theirs(k) / unit);
  elseif (we_warn != they_warn && merge (we_warn, rcond (A) > 5 * unit, rcond (A) < unit / 20))
    fault = sprintf ("only %s warns, at an rcond of %.3g eps", merge (we_warn, "gpulinalg", "Octave"),
                     rcond (A) / unit);
  endif

endfunction

## A with its last bits changed.  Its zeros and its symmetry are kept.
function B = perturbed (A)

  signs = sign (randn (size (A)));
  if (ishermitian (A))
    signs = triu (signs) + triu (signs, 1)';
  endif
  B = A + A .* signs * eps (class (A));

endfunction

## NaN counts as Inf.
function [errors, warned] = errors_of (problem, f, A)

  lastwarn ("", "");
  [outputs{1:problem.outputs}] = f (A * 1);  # Octave warns of a value only once
  [~, id] = lastwarn ();
  warned = endsWith (id, "singular-matrix");
  outputs = cellfun (@(X) full (double (gather (X))), outputs, "UniformOutput", false);
  errors = problem.errors (outputs{:});
  errors(isnan (errors)) = Inf;

endfunction
