## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## No value of the package's stops "save" or "load", or costs another variable.

%!function formats = own_formats ()
%!  formats = {"-text", "-binary", "-zip"};
%!  ## In this format Octave 10.3 loads every double as 0, a host array's too.
%!  [file, x] = deal (tempname (), [1, 2.5]);
%!  save ("-float-binary", file, "x");
%!  if (isequal (load (file).x, x))
%!    formats{end+1} = "-float-binary";
%!  endif
%!  unlink (file);
%!  if (__octave_config_info__ ("build_features").HDF5)
%!    formats = [formats, {"-hdf5", "-float-hdf5"}];
%!  endif
%!endfunction

## V as it comes back from a file, in which variables before and after it survive.
%!function v = reloaded (v, format, way = "by name")
%!  file = tempname ();
%!  cleanup = onCleanup (@() unlink (file));
%!  [a, z] = deal (1, 2);
%!  switch (way)
%!    case "by name"
%!      save (format, file, "a", "v", "z");
%!    case "by pattern"
%!      save (format, file, "[avz]");
%!    case "as fields"
%!      s = struct ("a", a, "v", {v}, "z", z);
%!      save (format, file, "-struct", "s");
%!    case "appended"
%!      save (format, file, "a");
%!      save (format, "-append", file, "v");
%!      save (format, "-append", file, "z");
%!  endswitch
%!  loaded = load (file);
%!  assert ([loaded.a, loaded.z], [1, 2]);
%!  v = loaded.v;
%!endfunction

## Calls CHECK on each form in which V comes back: alone, and from containers.
%!function through_containers (v, format, check)
%!  try
%!    check (reloaded (v, format));
%!    check (reloaded ({1, struct("inner", {2, {v}}), 3}, format, "as fields"){2}(2).inner{1});
%!    if (! any (strcmp (format, {"-hdf5", "-float-hdf5", "-zip"})))
%!      check (reloaded (struct ("inner", {v}), format, "appended").inner);
%!    endif
%!    if (! strncmp (format, "-v", 2))
%!      check (reloaded (@() v, format, "by pattern") ());
%!    endif
%!  catch failure
%!    error ("%s, a %s %s: %s", format, mat2str (size (v)), class (v), failure.message);
%!  end_try_catch
%!endfunction

%!function assert_values (observed, expected, on_device)
%!  assert (isgpuarray (observed), on_device);
%!  assert (size (observed), size (expected));
%!  assert (double (full (gather (observed))), double (full (expected)), -eps ("single"));
%!endfunction

%!function values = arrays ()
%!  values = [struct2cell(sample_arrays ())', ...
%!            {[], single([]), complex(zeros (0, 2)), true(2, 0), zeros(2, 0, 2), eye(0), ...
%!             sparse(0, 0), sparse(3, 0), sparse(2, 3) > 1, 1i * sparse(2, 2), true, sparse(2)}];
%!endfunction

%!function values = operators ()
%!  A = [1, 2i; 3, 4];
%!  values = {gpukronop(2, 3), gpukronop(single (A), eye (2)([2, 1],:), diag ([5, 6])), ...
%!            gpukronsum(sparse (A), A), gpukronop(sparse (2, 3), A), gpukronop(zeros (0, 2), A), ...
%!            gpukronop(sparse ([0, 1; 0, 0]), A) * gpukronop(sparse ([0, 1; 0, 0]), A), gpukronop(), ...
%!            single(1i) * gpukronsum(A, A)};
%!  values = [values, cellfun(@gpuArray, values, "UniformOutput", false)];
%!endfunction

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for X = arrays ()
%!   for format = own_formats ()
%!     through_containers (gpuArray (X{1}), format{1}, @(v) assert_values (v, X{1}, true));
%!   endfor
%!   for format = {"-v6", "-v7"}
%!     through_containers (gpuArray (X{1}), format{1}, @(v) assert_values (v, X{1}, false));
%!   endfor
%!   assert (reloaded (gpuArray (X{1}), "-v4"), reloaded (merge (islogical (X{1}), double (X{1}), X{1}), "-v4"));
%! endfor

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for X = {pi, magic(3), single([1, 2]), [true, false], speye(2), eye(2), []}
%!   [G, H] = deal (gpuArray (X{1}), X{1});
%!   assert (save ("-ascii", "-", "G", "H"), save ("-ascii", "-", "H", "H"));
%! endfor

%!function assert_operator (observed, K)
%!  assert (disp (observed), disp (K));
%!  assert_values (full (observed), gather (full (K)), isgpuarray (K));
%!endfunction

%!test
%! for K = operators ()
%!   for format = [own_formats(), {"-v6", "-v7"}]
%!     through_containers (K{1}, format{1}, @(v) assert_operator (v, K{1}));
%!   endfor
%! endfor

%!test
%! device = gpuDevice ();
%! for format = [own_formats(), {"-v6", "-v7"}]
%!   through_containers (device, format{1},
%!                       @(v) assert ({class(v), v.Name, v.Index}, {class(device), device.Name, device.Index}));
%! endfor

%!test # formats that hold only matrices
%! for v = {gpukronop(2, 3), gpuDevice()}
%!   fail ("assert (reloaded (v{1}, '-v4'), [])", "warning", "holds only matrices");
%!   [a, x, z] = deal (1, v{1}, 2);
%!   fail ("assert (str2num (save ('-ascii', '-', 'a', 'x', 'z')), [1; 2])", "warning", "holds only matrices");
%! endfor

%!test # the variables are as they were, even after an error
%! global saved_global
%! cleanup = onCleanup (@() clear ("-global", "saved_global"));
%! saved_global = G = gpuArray (2);
%! K = gpukronop (G, magic (3));
%! bytes = save ("-v6", "-", "G", "K", "saved_global");
%! fail ("save ('-v6', fullfile (tempname (), 'no folder'), 'G', 'K', 'saved_global')", "unable to open");
%! assert (isglobal ("saved_global") && isgpuarray (saved_global) && isgpuarray (G));
%! assert_same (K \ (K * [1; 2; 3]), [1; 2; 3], 1e-14);

%!testif ; canUseGPU () # only what is saved is downloaded, and once
%! s = struct ("wanted", {{{gpuArray(1:100)}}}, "other", gpuArray (1:1000));
%! G = s.wanted;
%! before = __gpulinalg__ ("traffic").downloaded_bytes;
%! bytes = save ("-v7", "-", "G");
%! bytes = save ("-v7", "-", "-struct", "s", "w*");
%! assert (__gpulinalg__ ("traffic").downloaded_bytes - before, 2 * 800);

## Data that is gone, and failures of the device

%!function assert_gone (v, use)
%!  fail ("use (v)", "data of this gpuArray was gone");
%!endfunction

%!test
%! lost = cellfun (@gpuArray, {magic(3), 1, [true, false], sparse([1i, 0]), eye(2), eye(2)([2, 1],:)},
%!                 "UniformOutput", false);
%! host = gpukronop ([2, 1; 1, 2], magic (3));
%! K = gpuArray (host);
%! host \ gpuArray (ones (6, 1));
%! reset (gpuDevice ());
%! fail ("reloaded (K, '-v7')", "warning", "data of a gpuArray is gone");
%! warning ("off", "gpulinalg:device", "local");
%! for format = own_formats ()
%!   for G = lost
%!     through_containers (G{1}, format{1}, @(v) assert_gone (v, @gather));
%!   endfor
%!   through_containers (K, format{1}, @(v) assert_gone (v, @(K) K * ones (6, 1)));
%! endfor
%! for v = [lost, {K}]
%!   for format = {"-v6", "-v7"}
%!     through_containers (v{1}, format{1}, @(v) assert (v, struct ("data_gone", true)));
%!   endfor
%! endfor
%! assert (reloaded (lost{1}, "-v4"), []);
%! warning ("error", "gpulinalg:device", "local");
%! for format = [own_formats(), {"-v6", "-v7"}]
%!   through_containers (host, format{1}, @(v) assert_operator (v, host));
%! endfor

%!testif ; canUseGPU () # a download fails
%! for format = {"-binary", "-v6"}
%!   G = gpuArray (magic (3));
%!   __gpulinalg__ ("plan_fault", "copy", 1);
%!   fail ("v = reloaded (G, format{1});", "warning", "values of a gpuArray are not saved");
%! endfor

## What load returns for V when the first upload fails.
%!function v = loaded_without_upload (v, format)
%!  file = tempname ();
%!  cleanup = onCleanup (@() unlink (file));
%!  save (format, file, "v");
%!  __gpulinalg__ ("plan_fault", "copy", 1);
%!  lastwarn ("");
%!  evalc ("v = load (file).v;");
%!  [~, identifier] = lastwarn ();
%!  assert (identifier, "gpulinalg:device");
%!endfunction

%!testif ; canUseGPU ()
%! K = gpukronop (magic (3), 2);
%! assert_operator (loaded_without_upload (gpuArray (K), "-v7"), K);

%!testif ; canUseGPU () # an array that load could not upload serves like any other
%! warning ("off", "gpulinalg:host-fallback", "local");
%! [operations, host] = every_operation ();
%! x = structfun (@(X) loaded_without_upload (gpuArray (X), "-binary"), host, "UniformOutput", false);
%! for operation = operations'
%!   assert_same (operation{1} (x), operation{2}, 1e-6);
%! endfor
%! cellfun (@assert_same, struct2cell (x), struct2cell (host));
