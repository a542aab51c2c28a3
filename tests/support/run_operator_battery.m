## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} run_operator_battery (@var{family}, @var{n}, @var{types})
## Make Kronecker operators of a @var{family} of @code{hard_matrices}.  Raise an
## error that lists the @code{hard_problems} on which one does worse than Octave
## does on its formed matrix, in the sense of @code{compare_with_octave}.
## @end deftypefn

function run_operator_battery (family, n, types = 1:4)

  guard = silence_warnings ();
  warning ("on", "Octave:singular-matrix");
  warning ("on", "Octave:nearly-singular-matrix");
  warning ("on", "quiet");
  faults = {};
  count = 0;
  for type = types
    rand ("state", [n, type]);
    randn ("state", [n, type]);
    list = hard_matrices (family, n, type);
    for k = 1:rows (list)
      restore = small_on_host (merge (has_vendor_solver () && mod (k + type, 2), "0", "1"));
      for form = operators_of (list{k,2})'
        [name, K, F, wanted] = form{:};
        for problem = hard_problems (merge (strcmp (family, "triangular"), "square", family), F, wanted)
          ask = problem.ours;
          problem.ours = @(~) full (ask (K));
          if (strcmp (problem.name, "gpulogdet"))
            problem = for_repeated_errors (problem, F);
          endif
          fault = compare_with_octave (problem, F);
          if (! isempty (fault))
            faults{end+1} = sprintf ("%s, %s with A %s %s, type %d: %s", problem.name, name, family,
                                     list{k,1}, type, fault);
          endif
          count += 1;
        endfor
      endfor
      clear restore;
    endfor
  endfor
  warning ("off", "quiet");
  if (! isempty (faults))
    error ("run_operator_battery: %d of %d problems failed\n%s", numel (faults), count,
           strjoin (faults, "\n"));
  endif

endfunction

## The error of a factor's eigenvalue recurs in many of the operator's, where those of LU average
## out.  So it is taken relative to the logarithm, or to the square root of their number.
function problem = for_repeated_errors (problem, F)

  errors = problem.errors;
  is_ill_posed = @(ld) ! (errors (ld) < 0.01);
  problem.errors = @(ld) errors (ld) / merge (is_ill_posed (ld), 1, max (sqrt (rows (F)), abs (ld)));

endfunction

## Rows of a name, an operator, its matrix, and what to ask of them.  The other
## factors are harmless, and as large as A's smaller entries.
function forms = operators_of (A)

  G = gpuArray (A);
  tridiagonal = @(n, a, b) cast (full (gallery ("tridiag", n, a, b, a)), class (A));
  [I, J] = deal (eye (rows (A)), eye (3));
  [M, N] = deal (tridiagonal (rows (A), 1, 4), tridiagonal (3, 1, 4));
  T = tridiagonal (3, -1, 2) * pow2 (nextpow2 (median (norm (A, "columns"))) - 2);
  solves = {"\\", "/"};
  all_three = [solves, {"gpulogdet"}];
  forms = {"kron (N, A)", gpukronop(N, G), kron(N, A), [all_three, {"inv"}]};
  if (issquare (A))
    forms(end+1:end+4,:) = {
      "the sum of A and T", gpukronsum(G, T), kron(A, J) + kron(I, T), all_three
      "the sum of A and A'", gpukronsum(G, G'), kron(A, I) + kron(I, A'), all_three
      "kron (A, N) + kron (M, T)", gpukronop(G, N) + gpukronop(M, T), kron(A, N) + kron(M, T), all_three
      "kron (N, A) + T(1) * I", gpukronop(N, G) + T(1) * eye(3 * rows (A)), ...
      kron(N, A) + T(1) * eye(3 * rows (A)), all_three};
  endif

endfunction
