## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Saving and loading gpuArrays, and what becomes of damaged files.

%!shared samples, on_device, fixtures
%! samples = sample_arrays ();
%! on_device = structfun (@gpuArray, samples, "UniformOutput", false);
%! fixtures = fullfile (fileparts (which ("sample_arrays")), "..", "fixtures");

%!function bytes = saved_bytes (format, variables)
%!  file = tempname ();
%!  save (format, file, "-struct", "variables");
%!  bytes = fileread (file);
%!  unlink (file);
%!endfunction

%!function variables = loaded_from (bytes)
%!  file = tempname ();
%!  fid = fopen (file, "w");
%!  fwrite (fid, bytes);
%!  fclose (fid);
%!  unwind_protect
%!    variables = load (file);
%!  unwind_protect_cleanup
%!    unlink (file);
%!  end_unwind_protect
%!endfunction

%!function assert_loaded (loaded, samples)
%!  for [X, name] = samples
%!    assert (isgpuarray (loaded.(name)));
%!    assert_same (loaded.(name), X);
%!  endfor
%!endfunction

%!test
%! for format = {"-text", "-binary", "-zip"}
%!   assert_loaded (loaded_from (saved_bytes (format{1}, on_device)), samples);
%! endfor

%!testif HAVE_HDF5
%! assert_loaded (loaded_from (saved_bytes ("-hdf5", on_device)), samples);

%!test # views and containers, with ordinary variables around them
%! G = gpuArray ([1i, 2; 3, 4]);
%! variables = struct ("a", 1, "c", {{G', struct("s", gpuArray (speye (2, 3)).')}}, "z", 2);
%! for format = {"-text", "-binary"}
%!   loaded = loaded_from (saved_bytes (format{1}, variables));
%!   assert ([loaded.a, loaded.z], [1, 2]);
%!   assert_same (loaded.c{1}, [-1i, 3; 2, 4]);
%!   assert_same (loaded.c{2}.s, speye (3, 2));
%! endfor

%!test # MAT files get the plain matrices, just as Octave would write them
%! warning ("error", "gpulinalg:host-fallback", "local");
%! plain = setfield (samples, "sparse_logical", double (samples.sparse_logical));
%! for format = {"-v6", "-v7"}
%!   expected = loaded_from (saved_bytes (format{1}, plain));
%!   loaded = loaded_from (saved_bytes (format{1}, on_device));
%!   assert (! any (structfun (@isgpuarray, loaded)));
%!   cellfun (@assert_same, struct2cell (loaded), struct2cell (expected));
%! endfor

%!test # format 1 as commit e949e88 wrote it, which every later version must open
%! assert_loaded (load (fullfile (fixtures, "format1.txt")), samples);
%! assert_loaded (load (fullfile (fixtures, "format1.bin")), samples);

%!testif HAVE_HDF5 # that commit wrote diagonal and permutation matrices there as full ones
%! expanded = samples;
%! for name = {"diagonal", "diagonal_single_complex", "permutation"}
%!   expanded.(name{1}) = full (samples.(name{1}));
%! endfor
%! assert_loaded (load (fullfile (fixtures, "format1.h5")), expanded);

%!test # in a new Octave with no GPU, before any other use of the package
%! run_child ({sprintf("x = load ('%s');", fullfile (fixtures, "format1.bin"))
%!             "assert (isgpuarray (x.sparse));"
%!             "assert (gather (x.sparse), sparse ([1, 0, 2; 0, 0, 3]));"},
%!            "GPULINALG_BACKEND=cpu");

## Damage

%!test # every truncation
%! guard = silence_warnings ();
%! for format = {"-text", "-binary"}
%!   bytes = saved_bytes (format{1}, struct ("G", gpuArray (sparse ([0, 1.25; 2i, 0]))));
%!   first = strfind (bytes, "gpuArray")(1) + numel ("gpuArray");
%!   for length = first:numel (deblank (bytes)) - 1
%!     fail ("loaded_from (bytes(1:length))", "load|invalid sparse matrix");
%!   endfor
%! endfor

%!test # every byte of the binary form
%! guard = silence_warnings ();
%! bytes = saved_bytes ("-binary", struct ("G", gpuArray (sparse ([0, 1.25; 2, 0]))));
%! for at = strfind (bytes, "gpuArray")(1) + numel ("gpuArray"):numel (bytes)
%!   damaged = bytes;
%!   damaged(at) = bitxor (double (bytes(at)), 16);
%!   fail ("loaded_from (damaged)", "load: ");
%! endfor

%!function load_edited (X, from, to)
%!  text = saved_bytes ("-text", struct ("G", gpuArray (X)));
%!  loaded_from (strrep (text, from, to));
%!endfunction

%!error <saved in format 2, but this gpulinalg reads up to format 1>
%! load_edited (1, "# format: 1", "# format: 2");
%!error <truncated or damaged> load_edited (1, "# format: 1", "# format: x")
%!error <truncated or damaged> load_edited (1, "type: scalar\n1", "type: cell\n# rows: 0\n# columns: 0")
%!error <truncated or damaged> load_edited ([1; 2], "rows: 2", "rows: 1")
%!error <load: > load_edited ([1; 2], "rows: 2", "rows: 3")
%!error <row index> load_edited (sparse ([0; 7]), "2 1 7", "3 1 7")
%!error <invalid permutation> load_edited (eye (3)(:, [2, 3, 1]), "\n3\n", "\n2\n")
