## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} run_test_blocks (@var{blocks}, @var{name})
## Run a cell array of test blocks from Octave's file @var{name}, and raise an
## error unless every one of them ran and passed.
##
## Only Octave's own marks excuse a block: a @code{testif} may be skipped, and an
## @code{xtest} or a test of an open bug may fail.
## @end deftypefn

function run_test_blocks (blocks, name)

  expected = nnz (! cellfun ("isempty",
                             regexp (blocks, '^%!(assert|error|fail|test|warning|xtest)', "once")));
  copy = [tempname(), ".tst"];
  unwind_protect
    fid = fopen (copy, "w");
    fputs (fid, ["", blocks{:}]);
    fclose (fid);
    report = evalc (["[passed, ~, known_failures, known_bugs, missing, skipped] = ", ...
                     "test (copy, 'quiet', stdout);"]);
  unwind_protect_cleanup
    unlink (copy);
  end_unwind_protect

  excused = known_failures + known_bugs + missing + skipped;
  if (expected == 0 || passed + excused != expected)
    error ("run_test_blocks: of %d tests from %s, %d passed and %d are excused\n%s",
           expected, name, passed, excused, report);
  endif

endfunction
