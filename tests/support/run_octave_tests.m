## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{n} =} run_octave_tests (@var{file}, @var{rewrite})
## @deftypefnx {} {@var{n} =} run_octave_tests (@var{file}, @var{rewrite}, @var{keep})
## Run a rewritten temporary copy of one of Octave's own test files, such as
## @qcode{"kron.cc-tst"} or @qcode{"pcg.m"}.  Raise an error if a test fails, and
## otherwise return the number that passed.
##
## @var{rewrite} maps the text of a test block to its new text.  @var{keep}
## tells from the original text whether to run a block; @code{%!shared} and
## @code{%!function} blocks are always kept.
## @end deftypefn

function passed = run_octave_tests (file, rewrite, keep = @(block) true)

  root = __octave_config_info__ ("octtestsdir");
  original = glob (fullfile (root, {"fixed", "libinterp/*", "liboctave/*"}, file));
  original = [original; file_in_loadpath(file, "all")];
  if (isempty (original))
    error ("run_octave_tests: %s is neither under %s nor on the path", file, root);
  endif

  blocks = octave_test_blocks (original{1});
  is_setup = ! cellfun ("isempty",
                        regexp (blocks, '^%!(shared|function|endfunction)'));
  blocks = cellfun (rewrite, blocks(is_setup | cellfun (keep, blocks)),
                    "UniformOutput", false);

  copy = [tempname() ".tst"];
  log = [copy ".log"];
  unwind_protect
    fid = fopen (copy, "w");
    fputs (fid, [blocks{:}]);
    fclose (fid);
    [passed, total, known_failures, known_bugs] = test (copy, "quiet", log);
    if (total == 0 || passed + known_failures + known_bugs < total)
      error ("run_octave_tests: %d of %d tests from %s passed\n%s",
             passed, total, file, fileread (log));
    endif
  unwind_protect_cleanup
    [~] = unlink (copy);
    [~] = unlink (log);
  end_unwind_protect

endfunction
