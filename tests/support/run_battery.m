## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} run_battery (@var{family}, @var{n}, @var{types})
## Put a @var{family} of @code{hard_matrices} through all of @code{hard_problems}.
## Raise an error that lists those on which a gpuArray does worse
## than Octave, in the sense of @code{compare_with_octave}.
##
## Matrices take turns between the vendor's solver and the host's LAPACK, which
## small ones get by default.
## @end deftypefn

function run_battery (family, n, types = 1:4)

  guard = silence_warnings ();
  warning ("on", "Octave:singular-matrix");
  warning ("on", "Octave:nearly-singular-matrix");
  warning ("on", "quiet");
  has_solver = has_vendor_solver ();
  faults = {};
  count = unorthogonal = 0;
  for type = types
    rand ("state", [n, type]);
    randn ("state", [n, type]);
    list = hard_matrices (family, n, type);
    for k = 1:rows (list)
      [name, A] = list{k,:};
      restore = small_on_host (merge (has_solver && mod (k + type, 4) != 0, "0", "1"));
      for problem = hard_problems (family, A)
        ## Only the host has the Schur form, and without the library the larger decompositions.
        may_fall_back = strcmp (problem.name, "sylvester") || ! has_solver;
        warning (merge (may_fall_back, "off", "error"), "gpulinalg:host-fallback");
        fault = compare_with_octave (problem, A);
        if (strfind (fault, "library's vectors are not orthogonal"))  # on AMD, so the host answers
          warning ("off", "gpulinalg:host-fallback");
          fault = compare_with_octave (problem, A);
          unorthogonal += 1;
        endif
        if (! isempty (fault))
          faults{end+1} = sprintf ("%s, %s %s, type %d: %s", problem.name, family, name, type, fault);
        endif
        count += 1;
      endfor
      clear restore;
    endfor
  endfor
  warning ("off", "quiet");
  assert (unorthogonal < count / 20, "the check of orthogonality refuses too much");
  if (! isempty (faults))
    error ("run_battery: %d of %d problems failed\n%s", numel (faults), count, strjoin (faults, "\n"));
  endif

endfunction
