## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} run_tests ()
## @deftypefnx {} {} run_tests (@var{pattern}, @dots{})
## Run the tests of the gpulinalg on the path, and exit with status 1 if any
## fails.
##
## With no argument, run the tests in the package's functions and in
## @file{tests}, and on a real GPU also those in @file{tests/large}.
##
## Otherwise run what each @var{pattern} names: a folder such as
## @file{tests/dense}, the files that match a wildcard, or @qcode{"bist"} for
## the package's functions.  @file{tests} stands for all its folders except
## @file{tests/large}.
## @end deftypefn

function run_tests (varargin)

  here = fileparts (mfilename ("fullpath"));
  support = fullfile (here, "support");
  addpath (support);
  setenv ("OCTAVE_PATH", [getenv("OCTAVE_PATH"), pathsep(), support]);

  device = gpuDevice ();
  printf ("Testing on %s, back end %s, Octave %s\n", device.Name,
          device.Backend, OCTAVE_VERSION ());

  patterns = varargin;
  too_large = {};
  if (isempty (patterns))
    patterns = {"bist", here};
    large = glob (fullfile (here, "large", "*.tst"))';
    if (strcmp (device.Backend, "cpu") || on_emulator ())
      too_large = large;
    else
      patterns = [patterns, large];
    endif
  endif

  totals = [0, 0, sum(cellfun (@count_tests, too_large))];
  for file = vertcat (cellfun (@files_for, patterns, "UniformOutput", false){:})'
    totals += run_file (file{1});
  endfor

  printf ("%d passed, %d failed, %d skipped\n", totals);
  if (totals(2) > 0 || totals(1) + totals(3) == 0)
    exit (1);
  endif

endfunction

function files = files_for (pattern)
  if (strcmp (pattern, "bist"))
    package = fileparts (file_in_loadpath ("gpuArray.m"));
    files = glob (fullfile (package, {"*.m", "pages/*.m"}));
    files = files(cellfun (@count_tests, files) > 0);
  elseif (isfolder (pattern))
    files = glob (fullfile (pattern, {"*.tst", "*/*.tst"}));
    files = setdiff (files, glob (fullfile (pattern, "large", "*.tst")))(:);
  else
    files = glob (pattern);
  endif
  files = cellfun (@make_absolute_filename, files, "UniformOutput", false);
  if (isempty (files))
    error ("run_tests: no tests match '%s'", pattern);
  endif
endfunction

function count = count_tests (file)
  count = numel (regexp (fileread (file),
                         '^%!(assert|error|fail|test|warning|xtest)',
                         "lineanchors"));
endfunction

## The numbers of tests that passed, failed and were skipped.
function counts = run_file (file)
  printf ("  %-40s", regexp (file, '[^/]+/[^/]+$', "match", "once"));
  fflush (stdout);

  start = tic ();
  report = evalc (["[passed, tried, ~, ~, missing, skipped] = ", ...
                   "test (file, 'quiet', stdout);"]);
  ## A broken %!shared or %!function block is reported but not counted.
  failed = max (tried - passed, numel (strfind (report, "\n!!!!! ")));
  counts = [passed, max(failed, tried + missing + skipped == 0), missing + skipped];

  printf ("%4d ok %3d bad %3d skipped %6.1f s\n", counts, toc (start));
  if (counts(2) > 0)
    ## Shared variables can fill pages.
    puts (regexprep (report, '\nshared variables .*?(?=\n\*{5} |$)', "\n"));
  endif
  fflush (stdout);
endfunction
