## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The host's memory during a call, and running out of device memory.

%!function bytes = status_bytes (field)
%!  bytes = 1024 * str2double (regexp (fileread ("/proc/self/status"),
%!                                     [field ':\s*(\d+)'], "tokens", "once"){1});
%!endfunction

## The most host memory that a call holds beyond its operands and result.
%!function bytes = extra_host_bytes (call)
%!  file = fopen ("/proc/self/clear_refs", "w");
%!  fputs (file, "5");  # resets the peak
%!  fclose (file);
%!  before = status_bytes ("VmRSS");
%!  result = call ();
%!  bytes = status_bytes ("VmHWM") - before - sizeof (result);
%!endfunction

%!test
%! gpukron (1, 1);
%! A = rand (100);
%! S = sprand (1500, 1500, 0.003);
%! L = tril (ones (7000));
%! K = gpukron (S, S);
%! p = randperm (rows (K));
%! for call = {@() gpukron(A, A), @() gpukron(S, S), @() gputrmm(L, L), @() gputrsm(L, L), ...
%!             @() gpuperm(K, p), @() gather(gpuArray (L)')}
%!   assert (extra_host_bytes (call{1}) <= 256e6, func2str (call{1}));
%! endfor

## Blocks that the pool has kept are given back for an array of another size.
%!test
%! like = gpuArray (1);
%! piece = round (gpuDevice ().TotalMemory / 8 / 20);
%! held = {};
%! try
%!   for k = 1:21
%!     held{k} = ones (piece, 1, "like", like);
%!   endfor
%! catch refusal
%! end_try_catch
%! assert (refusal.identifier, "gpulinalg:out-of-memory");
%! held(1:3) = [];
%! assert (gather (sum (ones (2 * piece, 1, "like", like))), 2 * piece);
%! assert (gather (sum (held{end})), piece);

## Another process takes all that is free, just before each kernel and library
## is first used.  With nothing to give back a call may be refused, but does no
## lasting harm.  With idle blocks it works.
%!test
%! empty_pool ();
%! run_child ({"warning ('off', 'gpulinalg:host-fallback');"
%!             "[operations, host] = every_operation ();"
%!             "x = structfun (@gpuArray, host, 'UniformOutput', false);"
%!             "rival = rival_process ();"
%!             "refusals = {};"
%!             "for operation = operations'"
%!             "  empty_pool ();"
%!             "  rival.fill ();"
%!             "  try, operation{1} (x); catch err, refusals{end+1} = err.identifier; end"
%!             "  rival.release ();"
%!             "  idle = ones (2^26, 1, 'like', x.v); clear idle"
%!             "  rival.fill ();"
%!             "  assert_same (operation{1} (x), operation{2}, 1e-6);"
%!             "  rival.release ();"
%!             "endfor"
%!             "assert (unique (refusals), {'gpulinalg:out-of-memory'});"});
