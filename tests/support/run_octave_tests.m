## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} run_octave_tests (@var{file}, @var{rewrite})
## @deftypefnx {} {} run_octave_tests (@var{file}, @var{rewrite}, @var{keep})
## Run a rewritten temporary copy of one of Octave's own test files, such as
## @qcode{"kron.cc-tst"} or @qcode{"pcg.m"}.  Raise an error unless every block
## that is kept runs and passes.
##
## @var{rewrite} maps the text of a test block to its new text.  @var{keep}
## tells from the original text whether to run a block; @code{%!shared} and
## @code{%!function} blocks are always kept.
## @end deftypefn

function run_octave_tests (file, rewrite, keep = @(block) true)

  root = __octave_config_info__ ("octtestsdir");
  original = glob (fullfile (root, {"fixed", "libinterp/*", "liboctave/*"}, file));
  original = [original; file_in_loadpath(file, "all")];
  if (isempty (original))
    error ("run_octave_tests: %s is neither under %s nor on the path", file, root);
  endif

  blocks = octave_test_blocks (original{1});
  is_setup = ! cellfun ("isempty",
                        regexp (blocks, '^%!(shared|function|endfunction)'));
  blocks = blocks(is_setup | cellfun (keep, blocks));
  rewritten = cellfun (rewrite, blocks, "UniformOutput", false);
  if (isequal (rewritten, blocks))
    error ("run_octave_tests: REWRITE changes nothing in %s, so only Octave would be tested", file);
  endif
  run_test_blocks (rewritten, file);

endfunction
