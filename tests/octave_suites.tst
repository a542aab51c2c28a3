## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Octave's own tests of sparse, diagonal and permutation matrices, rewritten
## so that their operands are gpuArrays.

%!function block = gather_in_checks (block)
%!  block = regexprep (block, '^%!assert', "%!test assert");
%!  block = regexprep (block, '\<assert ?\(', "assert_gathered (");
%!  block = regexprep (block, '\<typeinfo ?\(', "(@(x) typeinfo (gather (x))) (");
%!endfunction

%!test # all but the tests of files, decompositions and characters, with each fallback accounted for
%! guard = silence_warnings ();
%! upload = @(block) regexprep (block, '\<([ab]s) ?= ?(sparse ?\([^;\n]*\));',
%!                              "$1 = gpuArray ($2);");
%! left_out = ['\<(save|load|chol\w*|lu|qr|inv|det|sprandn?|(to)?(low|upp)er|is(alnum|alpha|ascii|', ...
%!             'cntrl|x?digit|graph|lower|print|punct|space|upper)) ?\('];
%! keep = @(block) isempty (regexp (block, left_out, "once"));
%! gpufallbacks ("reset");
%! rewrite = @(block) strrep (gather_in_checks (upload (block)), "_gathered", "_rounded");
%! assert (run_octave_tests ("sparse.tst", rewrite, keep) > 800);
%! if (canUseGPU ())
%!   on_the_host = {"cumprod", "cumsum", "isna", "mldivide", "mrdivide", "power", "prod"};
%!   assert (strjoin (setdiff ({gpufallbacks().name}, on_the_host)), "");
%! endif

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! upload = @(block) regexprep (block, '^(%! +(?:[ADP]\w*|x)) = ([^;\n]*);',
%!                              "$1 = gpuArray ($2);", "lineanchors");
%! passed = run_octave_tests ("diag-perm.tst", @(b) gather_in_checks (upload (b)));
%! assert (passed > 25);
