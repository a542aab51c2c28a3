## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Octave's own tests of indexing, diagonal and permutation matrices, rewritten
## so that their operands are gpuArrays.

%!function block = gather_in_checks (block)
%!  block = regexprep (block, '^%!assert', "%!test assert");
%!  block = regexprep (block, '\<assert ?\(', "assert_gathered (");
%!  block = regexprep (block, '\<typeinfo ?\(', "(@(x) typeinfo (gather (x))) (");
%!endfunction

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! upload = @(block) regexprep (block, '\<([ab]s) ?= ?(sparse ?\([^;\n]*\));',
%!                              "$1 = gpuArray ($2);");
%! sets_up = '\<([ab][fs]|idx|ridx) ?=[^=]';
%! indexes = '\<as ?\(|\<ts = as';
%! keep = @(block) (! isempty (regexp (block, [sets_up "|" indexes], "once"))
%!                  && isempty (regexp (block, '\<(save|load)\>', "once")));
%! passed = run_octave_tests ("sparse.tst", @(b) gather_in_checks (upload (b)), keep);
%! assert (passed > 100);

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! upload = @(block) regexprep (block, '^(%! +(?:[ADP]\w*|x)) = ([^;\n]*);',
%!                              "$1 = gpuArray ($2);", "lineanchors");
%! passed = run_octave_tests ("diag-perm.tst", @(b) gather_in_checks (upload (b)));
%! assert (passed > 25);
