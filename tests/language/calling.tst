## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## However a function is called, the answer is that of a plain call by name.

## Ignored outputs

%!test
%! S = spdiags ((0:59)', 0, 60, 60);
%! [~, D] = eigs (gpuArray (S), 3, "sa");
%! assert (sort (gather (diag (D))), [0; 1; 2], 1e-10);

%!test # each output alone, the others being ignored
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = gpuArray (gallery ("tridiag", 30));
%! [b, x] = deal (gpuArray (sin (1:30)'), gpuArray ([3, 1, 3, 2]));
%! K = gpukronsum (full (A(1:5,1:5)), full (A(1:6,1:6)));
%! opts = struct ("v0", sin (1:30)');
%! for call = {"eigs (A, 2, 'sm', opts)", "eigs (A, 2, 'la', opts)", "eigs (K, 2, 'la', opts)", "eig (K)", ...
%!             "pcg (A, b, 1e-8, 30)", "gmres (A, b, [], 1e-8, 30)", "bicgstab (K, b, 1e-8, 30)", ...
%!             "unique (x)", "ismember (x, 3)", "intersect (x, 1:2)", "sortrows (x')", "bounds (x)", ...
%!             "meshgrid (x)", "polyfit (x, x, 1)", "cellfun ('max', {x, b})", "gpulogdet (K)", ...
%!             "pagefun (@max, full (A))", "gather (x, b)", "size (K)"}
%!   eval (["[first, second] = ", call{1}, ";"]);
%!   eval (["[~, alone] = ", call{1}, ";"]);
%!   assert (isequal (alone, second), "[~, y] = %s", call{1});
%!   eval (["[alone, ~] = ", call{1}, ";"]);
%!   assert (isequal (alone, first), "[y, ~] = %s", call{1});
%! endfor

%!test # the only output
%! G = gpuArray ([1, 2]);
%! [~] = bsxfun (@(a, b) a + b, G, G');
%! [~] = randi (3, 1, "single", "gpuArray");
%! [~] = median (G);
%! fail ("[~] = bsxfun (@plus, G, 1:3)", "dimensions|nonconformant");

## Handles

%!function assert_as_by_name (name, varargin)
%!  cells = num2cell (varargin);
%!  handle = eval (["@", name]);
%!  gpurng (1);
%!  expected = eval ([name, " (varargin{:})"]);
%!  for call = {@() feval(name, varargin{:}), @() handle(varargin{:}), ...
%!              @() feval(str2func (name), varargin{:}), ...
%!              @() cellfun(name, cells{:}, "UniformOutput", false){1}, ...
%!              @() cellfun(handle, cells{:}, "UniformOutput", false){1}}
%!    gpurng (1);
%!    observed = call{1} ();
%!    assert (strcmp (class (observed), class (expected)) && isequaln (formed (observed), formed (expected)),
%!            "%s, with %s", func2str (call{1}), name);
%!  endfor
%!endfunction

%!function X = formed (X)
%!  if (isa (X, "gpukronop"))
%!    X = full (X);
%!  endif
%!  X = gather (X);
%!endfunction

%!test
%! for name = {"zeros", "ones", "Inf", "inf", "NaN", "nan", "false", "true", "eye", "rand", "randn", "randi"}
%!   assert_as_by_name (name{1}, 3, 2, "gpuArray");
%!   assert_as_by_name (name{1}, 3, 2, "like", gpuArray (1));
%! endfor
%! assert (feval (@randi, [4, 4], 1, 2), [4, 4]);

%!test
%! L = [2, 0; 1, 4];
%! for A = {L, gpuArray(L), gpukronop(L, 2)}
%!   for name = {"gpuArray", "gather", "isgpuarray", "underlyingType", "gpukronop", "gpukronsum", ...
%!               "gpulogdet", "inv", "trace", "expm", "ishermitian", "full"}
%!     assert_as_by_name (name{1}, A{1});
%!   endfor
%!   assert_as_by_name ("gpukronop", L, A{1});
%!   assert_as_by_name ("isUnderlyingType", A{1}, "double");
%! endfor
%! for A = {L, gpuArray(L)}
%!   for name = {"existsOnGPU", "classUnderlying", "pageinv", "pagetranspose", "pagectranspose", "mean"}
%!     assert_as_by_name (name{1}, A{1});
%!   endfor
%!   for name = {"gpukron", "gputrmm", "gputrsm", "pagemtimes", "pagemldivide", "pagemrdivide", "vertcat"}
%!     assert_as_by_name (name{1}, L, A{1});
%!   endfor
%!   assert_as_by_name ("cat", 3, L, A{1});
%!   assert_as_by_name ("pagefun", @mtimes, L, A{1});
%!   assert_as_by_name ("gpuperm", A{1}, [2, 1]);
%! endfor
%! assert_as_by_name ("gpuinvperm", gpuArray ([2, 3, 1]));

%!test # names that cellfun answers itself
%! C = {gpukronop(ones (3, 2), 1i), ones(4, 5)};
%! assert ([cellfun("size", C, 2); cellfun("numel", C); cellfun("isreal", C)], [2, 5; 6, 20; 0, 1]);

%!error id=gpulinalg:not-structured feval (@mean, gpukronop (magic (3), 2))
%!error id=gpulinalg:not-structured cellfun ("mean", {gpukronop(magic (3), 2)})
%!error <Invalid call to wait> feval (@wait, gpuDevice (), 1)

## Static calls

%!test
%! x = [5, 6, 7];
%! fail ("x(gpuArray.ones (1, end))", "gpuArray.ones: 'end' cannot be used");
%! fail ("x(gpuArray.colon (1, min (end, 2)))", "gpuArray.colon: 'end' cannot be used");
%! assert_same (gpuArray.colon (2, x(end))(end), 7);
%! assert_same (gpuArray (x)(ones (1, end, "gpuArray")), [5, 5, 5]);
%! assert_same (gpuArray (x)(gpuArray.ones), 5);

%!error <cannot be indexed with \.> gpuArray ([1, 2]).rand
