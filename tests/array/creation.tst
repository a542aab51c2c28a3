## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Arrays that are made on the device, in each of MATLAB's spellings.

%!function assert_made (f, expected)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  before = __gpulinalg__ ("traffic").uploaded_bytes;
%!  G = f ();
%!  assert (__gpulinalg__ ("traffic").uploaded_bytes, before);
%!  assert (isgpuarray (G));
%!  assert_same (G, expected);
%!endfunction

%!test
%! sizes = {{}, {3}, {2, 3}, {[2; 3]}, {int8(0), 2}, {-1, 2}, {1, 1}, {2, 1, 3}, {[1, 2, ones(1, 8), 2]}};
%! for name = {"zeros", "ones", "Inf", "inf", "NaN", "nan", "true", "false", "eye"}
%!   f = str2func (name{1});
%!   for s = sizes(1:end - 2 * strcmp (name{1}, "eye"))
%!     s = s{1};
%!     assert_made (@() f (s{:}, "gpuArray"), f (s{:}));
%!     assert_made (@() gpuArray.(name{1}) (s{:}), f (s{:}));
%!     if (isfloat (f ()))
%!       model = gpuArray (single (1i));
%!       assert_made (@() f (s{:}, "Single", "GPUARRAY"), f (s{:}, "single"));
%!       assert_made (@() f (s{:}, "like", model), f (s{:}, "single"));
%!       assert_made (@() gpuArray.(name{1}) (s{:}, "single"), f (s{:}, "single"));
%!     endif
%!   endfor
%! endfor

%!test
%! [G, S, mask] = deal (gpuArray (1), gpuArray (speye (2)), gpuArray (true));
%! assert_made (@() zeros (2, class (G)), zeros (2));
%! assert_made (@() true (2, "like", mask), true (2));
%! assert_made (@() eye (2, 3, "like", mask), logical (eye (2, 3)));
%! assert_made (@() ones (2, 3, "like", S), sparse (ones (2, 3)));
%! assert_made (@() zeros (1e9, 2, "like", S), sparse (1e9, 2));
%! assert_made (@() gpuArray.speye (3, 4), speye (3, 4));
%! assert_made (@() gpuArray.ones, 1);
%! assert_same (gpuArray.eye (3)(2, end), 0);
%! assert_same (zeros (gpuArray (2), 1, "gpuArray"), [0; 0]);

%!testif ; canUseGPU ()
%! for args = {{0, 1}, {0.1, 0.7, 9}, {-3, 3, 7}, {pi, -1e-3, 1000}, {2, 2, 4}, {-0, 1, 2}}
%!   assert_made (@() gpuArray.linspace (args{1}{:}), linspace (args{1}{:}));
%! endfor
%! for args = {{1, 5}, {0, 0.1, 1}, {1.8, 0.05, 1.9}, {7, -0.3, -100}}
%!   assert_made (@() gpuArray.colon (args{1}{:}), colon (args{1}{:}));
%! endfor

%!test # rows that Octave makes
%! for args = {{0, 1, 1}, {0, 1, 0}, {single(0), 1, 5}, {0, single(1), 5}, {1i, 2, 3}, ...
%!             {[1; 2], 5, 3}, {0, Inf, 4}}
%!   assert_same (gpuArray.linspace (args{1}{:}), linspace (args{1}{:}));
%! endfor
%! assert_same (gpuArray.colon (3, 2), zeros (1, 0));
%! assert_same (gpuArray.colon (gpuArray (single (1)), 3), single ([1, 2, 3]));

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for X = {[1.5, 0], int8([1, 0]), gpuArray([1.5, 0])}
%!   for model = {1, single(1), true}
%!     G = cast (X{1}, "Like", gpuArray (model{1}));
%!     assert (isgpuarray (G));
%!     assert_same (G, cast (gather (X{1}), class (model{1})));
%!   endfor
%! endfor
%! assert_same (cast (gpuArray ([1, 2]), "single"), single ([1, 2]));

%!error <must be numeric or logical, not char> zeros (2, "char", "gpuArray")
%!error <must be double or single, not logical> NaN (2, "like", gpuArray (true))
%!error <dimensions must be integers> rand ("seed", 1, "gpuArray")
%!error <dimensions must be integers> ones ([1, 2], 3, "gpuArray")
%!error <conversion of 1.5 to> ones (2, 1.5, "gpuArray")
%!error <two dimensions, not 2x2x2> gpuArray.eye (2, 2, 2)
%!error id=gpulinalg:too-large zeros (2^40, 2^40, "gpuArray")
%!error id=gpulinalg:out-of-memory rand (2^25, 2^25, "gpuArray")
%!error <cannot be indexed with \.> gpuArray.magic (3)

%!test # calls without a gpuArray are Octave's, before and after the package is unloaded
%! run_child ({"same = @() {zeros(2, 'int8'), rand('state'), randi(9, 0), get_help_text('zeros'), ..."
%!             "            exist('ones'), exist('randi'), cellfun('numel', {1:2}), cat(3, 1, 2)};"
%!             "loaded = same (); clear -x same loaded;"
%!             "assert (isgpuarray (randi (9, 'gpuArray')));"
%!             "fail ('eye (1, 2, 3)', 'Invalid call to eye');"
%!             "folder = fileparts (file_in_loadpath ('__gpulinalg__.oct'));"
%!             "rmpath (folder);"
%!             "assert (same (), loaded);"
%!             "fail ('zeros (2, \"gpuArray\")', 'data type|invalid');"
%!             "fail ('randi (2, \"gpuArray\")', 'CLASS|class');"
%!             "addpath (folder);"
%!             "assert (isgpuarray (zeros (2, 'gpuArray')));"});

%!test # setting the path does not warn of randi, and clearing does not lose it
%! output = run_child ({"path (path ()); assert (isgpuarray (randi (3, 2, 'gpuArray')));"
%!                      "clear all; clear randi; assert (isgpuarray (randi (3, 2, 'gpuArray')));"
%!                      "assert (! isgpuarray (randi (3, 2)));"});
%! assert (isempty (strfind (output, "shadows")));

%!testif ; exist ("randi") == 2 # without its file, randi is undefined as ever
%! run_child ({"gpuArray (1); folder = fileparts (which ('randi')); rmpath (folder);"
%!             "try, randi (3); catch failure, end, addpath (folder);"
%!             "assert (failure.identifier, 'Octave:undefined-function');"});
