## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Every fallback says why it happened.

## The reason in the warning, which gpufallbacks must repeat.
%!function reason = reason_of (f)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  gpufallbacks ("reset");
%!  try
%!    f ();
%!    error ("%s did not fall back", func2str (f));
%!  catch failure
%!  end_try_catch
%!  assert (strcmp (failure.identifier, "gpulinalg:host-fallback"), "%s", failure.message);
%!  reason = regexp (failure.message, 'because (.*); computing on the host', "tokens"){1}{1};
%!  assert (gpufallbacks ().reason, reason);
%!endfunction

## Unlike nthargout, this keeps an error's identifier.
%!function output = last_output (count, f, x)
%!  [outputs{1:count}] = f (x);
%!  output = outputs{end};
%!endfunction

%!function assert_reasons (cases)
%!  for row = cases'
%!    reason = reason_of (row{1});
%!    assert (any (strfind (reason, row{2})), "%s: %s", func2str (row{1}), reason);
%!  endfor
%!endfunction

%!testif ; canUseGPU () # from handlers, argument readers, and the type itself
%! G = gpuArray (magic (3));
%! S = sparse (G);
%! assert_reasons ({
%!   @() last_output (3, @qr, G),                    "column pivoting is in no GPU library; ask for two"
%!   @() eig (G, G, "qz"),                           'omit "qz"'
%!   @() norm (G, 3),                                'use 1, 2, Inf or "fro"'
%!   @() last_output (2, @log2, G),                  "only its first output"
%!   @() ilu (S, struct ("type", "crout")),          'use the type "nofill"'
%!   @() linsolve (S, G, struct ("LT", true)),       "use gputrsm"
%!   @() bsxfun (@(a, b) cumsum (a) + b, G, 1:3),    "its function calls cumsum"
%!   @() pagefun (@rref, G),                         "no device version of this function"
%!   @() G + "a",                                    "not double, single or logical"
%!   @() gpuArray (int64 (1:3)) / 0.3,               "64-bit integer meets a fraction"
%!   @() subsasgn (G, substruct ("()", {1}), "a"), "not double, single or logical"
%!   @() G(sparse (2)),                              "sparse scalar"
%!   @() (1:9)(G),                                   "not a gpuArray"
%!   @() builtin ("det", G),                         "bypassed its gpuArray method"
%!   @() erfi (G),                                   "it has no device version"
%!   @() hess (G),                                   "it has no device version"});

%!testif ; canUseGPU () # from the core, and from Octave code
%! G = gpuArray (magic (3));
%! assert_reasons ({@() eig (G),                               "not Hermitian"
%!                  @() expm (gpuArray ([-Inf, 1; 1, 1])),     "-Inf"
%!                  @() eigs (gpuArray (eye (30)), eye (30) + diag (ones (29, 1), 1) / 9, 2), "B must be Hermitian"});

%!testif ; canUseGPU () # a triangle is copied between the decline and the fallback
%! warning ("off", "Octave:singular-matrix", "local");
%! warning ("off", "Octave:nearly-singular-matrix", "local");
%! T = gpuArray (matrix_type ([1, 5; NaN, 1], "lower"));
%! assert_reasons ({@() inv (T), "NaN"});

%!testif ; canUseGPU () # no reason outlives its call, whether that fell back or failed
%! G = gpuArray (magic (3));
%! for earlier = {"eig (G);", "eig (G(:, 1:2));", "expm (gpuArray (-Inf));", "qr (G, 1:2);"}
%!   guard = silence_warnings ();
%!   eval (earlier{1}, "");
%!   clear guard
%!   assert (reason_of (@() hess (G)), "it has no device version");
%!   assert (reason_of (@() erfi (G)), "it has no device version");
%! endfor

## Octave's own runs makeinfo, which would take most of the next test's time.
%!function print_usage (varargin)
%!  error ("Invalid call");
%!endfunction

%!testif ; canUseGPU () # each method that has a device version, with arguments that it may decline
%! guard = silence_warnings ();
%! names = setdiff (methods ("gpuArray"), {"error", "fprintf", "printf", "warning"});
%! on_host = cellfun (@(name) any (strfind (get_help_text (["@gpuArray/", name]), "computed on the host")),
%!                    names);
%! G = gpuArray ([2, 1; 3, 2]);
%! calls = {{G}, {sparse(G)}, {cat(3, G, G)}, {G, char([1, 2; 2, 1])}, {G, int8([1, 2; 2, 1])}, {G, "extra"}, {G, 2, 2}};
%! explained = {};
%! for name = names(! on_host)'
%!   for args = calls
%!     gpufallbacks ("reset");
%!     evalc ("[~] = feval (name{1}, args{1}{:});", "");
%!     for fallback = gpufallbacks ()'
%!       assert (! isempty (fallback.reason), "%s, in %s", fallback.name, name{1});
%!       explained{end+1} = fallback.name;
%!     endfor
%!   endfor
%! endfor
%! assert (strjoin (setdiff ({"diag", "eig", "max", "sum"}, explained)), "");
