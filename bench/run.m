## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The benchmark, with the package loaded:
##
##   octave bench/run.m [--small] [--output FOLDER] [SELECTOR ...]
##
## See bench/harness/benchmark.m for the arguments.  The exit status is 1 if a
## result was wrong or a row failed; a missed target is only reported.

addpath (fullfile (fileparts (mfilename ("fullpath")), "harness"));
exit (! benchmark (argv (){:}));
