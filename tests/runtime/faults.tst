## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Failures of the back end, leaks, and writes that must stay private.

%!function x = uploaded (x)
%!  x = structfun (@gpuArray, x, "UniformOutput", false);
%!endfunction

## Makes the nth event of that kind fail.  False if the call has fewer.
%!function struck = survives_fault (kind, n, f, expected, host, put)
%!  x = put (host);
%!  __gpulinalg__ ("empty_caches");  # or a recent pattern would spare its analysis
%!  __gpulinalg__ ("plan_fault", kind, n);
%!  try
%!    result = gather (f (x));
%!  catch failure
%!  end_try_catch
%!  struck = ! __gpulinalg__ ("fault_pending");
%!  __gpulinalg__ ("plan_fault", "none", 0);
%!
%!  if (exist ("failure", "var"))
%!    is_named = any (strcmp (failure.identifier, {"gpulinalg:out-of-memory", "gpulinalg:device"}));
%!    is_reworded = ! isempty (regexp (failure.message, '^(cat: )?gpuArray/\w+cat method failed$'));
%!    assert (struck && (is_named || is_reworded), "%s", failure.message);
%!  else
%!    assert_same (result, expected, 1e-6);
%!  endif
%!  assert_same (f (x), expected, 1e-6);
%!  [values{1:numfields(x)}] = gather (struct2cell (x){:});
%!  assert (all (cellfun (@(a, b) full (all (a(:) == b(:))), values', struct2cell (host))));
%!endfunction

%!function tf = is_wrapper (f)
%!  tf = ! isempty (strfind (func2str (f), "gpu"));
%!endfunction

%!function fail_every_event (kind, put, chosen = @(f) true)
%!  warning ("off", "gpulinalg:host-fallback", "local");
%!  warning ("off", "gpulinalg:brackets", "local");
%!  [operations, host] = every_operation ();
%!  __gpulinalg__ ("empty_caches");
%!  live = __gpulinalg__ ("live_bytes");
%!  for operation = operations(cellfun (chosen, operations(:, 1)), :)'
%!    used = regexp (func2str (operation{1}), '(?<=x\.)\w', "match");
%!    operands = rmfield (host, setdiff (fieldnames (host), used));
%!    n = 1;
%!    try
%!      while (survives_fault (kind, n, operation{:}, operands, put))
%!        n++;
%!      endwhile
%!      __gpulinalg__ ("empty_caches");
%!      assert (__gpulinalg__ ("live_bytes"), live);
%!    catch failure
%!      error ("%s %d in %s: %s", kind, n, func2str (operation{1}), failure.message);
%!    end_try_catch
%!    ## A view or a fallback may have no such event, but the package's own functions all do.
%!    assert (n > 1 || ! is_wrapper (operation{1}), "no %s in %s", kind, func2str (operation{1}));
%!  endfor
%!endfunction

%!test fail_every_event ("allocation", @uploaded);
%!test fail_every_event ("allocation", @(x) x, @is_wrapper);
%!testif ; canUseGPU ()
%! fail_every_event ("copy", @uploaded);
%! ## A short host vector is inverted on the host, with no copy.
%! copies = @(f) is_wrapper (f) && isempty (strfind (func2str (f), "gpuinvperm"));
%! fail_every_event ("copy", @(x) x, copies);
%!testif ; canUseGPU ()
%! fail_every_event ("launch", @uploaded);

%!test # an assignment that fails has not happened
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for kind = {"allocation", "copy", "launch"}
%!   n = 0;
%!   do
%!     G = gpuArray (magic (4)) + 0;
%!     expected = magic (4);
%!     __gpulinalg__ ("plan_fault", kind{1}, ++n);
%!     try
%!       G([4, 1], [2, 1, 3]) = single ([1, 2, 3; 4, 5, 6]);
%!       expected([4, 1], [2, 1, 3]) = single ([1, 2, 3; 4, 5, 6]);
%!     end_try_catch
%!     done = __gpulinalg__ ("fault_pending");
%!     __gpulinalg__ ("plan_fault", "none", 0);
%!     assert_same (G, expected);
%!   until (done)
%! endfor

%!test assert_flat_memory (1000);

## Value semantics

%!test # a write changes no copy, view or host original
%! guard = silence_warnings ();
%! for X = {magic(3), 1i * magic(3), sparse(magic (3)), diag(1:3), magic(3) > 3}
%!   for made = {@gpuArray, @(x) gpuArray (x.').', @(x) gpuArray (x)(:, :)}
%!     host = X{1};
%!     G = made{1} (host);
%!     expected = gather (G);
%!     relatives = @(x) {x, x.', x(:), reshape(x, 1, 9), x(:, 2), {x}{1}, gather(x)};
%!     kept = relatives (G);
%!     before = relatives (expected(:, :));
%!     G(2, 2) = 7;
%!     G(1, :) = 8;
%!     expected(2, 2) = 7;
%!     expected(1, :) = 8;
%!     assert_same (G, expected);
%!     cellfun (@(a, b) assert (full (gather (a)), full (b)), kept, before);
%!     assert (full (host), full (X{1}));
%!   endfor
%! endfor

%!test # nor does a write on the host change a gpuArray
%! X = magic (3) + 0;
%! G = gpuArray (X);
%! X(1) = 0;
%! K = kron (G, 2);
%! Y = gather (K);
%! Y(1) = 0;
%! assert_same (G, magic (3));
%! assert_same (K, 2 * magic (3));

%!test # the array on both sides
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([2, 3, 1]) + 0;
%! G(G) = G;
%! assert_same (G, [1, 2, 3]);
%! G(end:-1:1) = G;
%! assert_same (G, [3, 2, 1]);

%!test # what was found out about an array is forgotten after a write
%! warning ("off", "gpulinalg:host-fallback", "local");
%! b = [1; 2; 3];
%! uses = {@(x) x \ b, @(x) x' \ b, @(x) x * b, @(x) x' * x, @(x) x([2, 3, 1], :), ...
%!         @(x) kron (x, x'), @isreal};
%! for form = {@full, @sparse}
%!   for write = {{1, 3, 5}, {3, 1, 2i}, {2, 2, 9}, {2, 1, 0}}
%!     [i, j, value] = write{1}{:};
%!     X = form{1} (tril (magic (3)));
%!     G = tril (gpuArray (1i * X) * -1i);
%!     cellfun (@(f) assert_same (f (G), f (X), 1e-12), uses);
%!     G(i, j) = value;
%!     X(i, j) = value;
%!     cellfun (@(f) assert_same (f (G), f (X), 1e-12), uses);
%!   endfor
%! endfor

%!warning <singular>
%! L = gpuArray ([1, 0; 1, 1]) + 0;
%! gputrsm (L, [1; 1]);
%! L(2, 2) = 0;
%! gputrsm (L, [1; 1]);

## Sizes that cannot fit

%!test # the pool still works afterwards
%! for put = {@gpuArray, @(x) x}
%!   A = put{1} (ones (1000));
%!   fail ("gpukron (A, A)", "gpukron: out of .*memory.* needed");
%!   assert_same (gpukron (put{1} ([1, 2]), [1; 3]), [1, 2; 3, 6]);
%! endfor
