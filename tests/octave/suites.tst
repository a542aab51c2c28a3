## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Octave's own tests of sparse, diagonal and permutation matrices, rewritten
## so that their operands are gpuArrays.

## Takes the arguments of assert.  Octave's tests write a diagonal or permutation
## matrix as a full one, and give an absolute tolerance for an identity whose
## imaginary parts cancel only to rounding.
%!function check (rounding, varargin)
%!  [varargin{:}] = gather (varargin{:});
%!  if (numel (varargin) == 1)
%!    assert (varargin{1});
%!    return;
%!  endif
%!  [observed, expected] = varargin{1:2};
%!  if (isnumeric (expected) && ! issparse (expected) && ! issparse (observed))
%!    [observed, expected] = deal (full (observed), full (expected));
%!  endif
%!  if (numel (varargin) == 2)
%!    assert_same (observed, expected, rounding, "ulps");
%!  else
%!    scale = full (max (abs ([1; expected(isfinite (expected))(:)])));
%!    assert_same (complex (observed), complex (expected), varargin{3} / scale, "floor");
%!  endif
%!endfunction

## ROUNDING is the error allowed, in ulps, where a test gives no tolerance.
%!function block = gather_in_checks (block, rounding)
%!  block = regexprep (block, '^%!assert', "%!test assert");
%!  block = regexprep (block, '\<assert ?\(', sprintf ("check (%d, ", rounding));
%!  block = regexprep (block, '\<typeinfo ?\(', "(@(x) typeinfo (gather (x))) (");
%!endfunction

%!error <assert .* failed> check (0, gpuArray (false))
%!error <entry 2> check (100, gpuArray ([1, 2e-20]), [1, 1e-20])
%!error <entry 2> check (0, gpuArray ([100, 1 + 2e-10i]), [100, 1], 1e-10)
%!error <expected a sparse matrix> check (0, gpuArray (eye (2)), speye (2))

%!test # all but the tests of files, decompositions and characters, with each fallback accounted for
%! guard = silence_warnings ();
%! upload = @(block) regexprep (block, '\<([ab]s) ?= ?(sparse ?\([^;\n]*\));',
%!                              "$1 = gpuArray ($2);");
%! left_out = ['\<(save|load|chol\w*|lu|qr|inv|det|sprandn?|(to)?(low|upp)er|is(alnum|alpha|ascii|', ...
%!             'cntrl|x?digit|graph|lower|print|punct|space|upper)) ?\('];
%! keep = @(block) isempty (regexp (block, left_out, "once"));
%! gpufallbacks ("reset");
%! rewrite = @(block) gather_in_checks (upload (block), 100);
%! run_octave_tests ("sparse.tst", rewrite, keep);
%! if (canUseGPU ())
%!   on_the_host = {"cumprod", "cumsum", "isna", "mldivide", "mrdivide", "power", "prod"};
%!   assert (strjoin (setdiff ({gpufallbacks().name}, on_the_host)), "");
%! endif

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! upload = @(block) regexprep (block, '^(%! +(?:[ADP]\w*|x)) = ([^;\n]*);',
%!                              "$1 = gpuArray ($2);", "lineanchors");
%! run_octave_tests ("diag-perm.tst", @(b) gather_in_checks (upload (b), 0));
