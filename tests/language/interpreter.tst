## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## What src/oct/interpreter assumes of Octave, where no test of a feature shows it.

%!test # the class gpuArray has the methods, and keeps them through clear
%! run_child ({"G = gpuArray ([1, 2]); clear -x G; clear functions;"
%!             "assert (ismethod (G, 'cumsum') && isgpuarray (cumsum (G)));"
%!             "assert (gather ([3, 4; G]), [3, 4; 1, 2]);"
%!             "fail ('erf (gpukronop (magic (3), 2))', 'no structure for this');"
%!             "fail ('wait (gpuDevice (), 1)', 'Invalid call to wait');"});

%!test # a compiled method leaves the function of its name as it was
%! assert (sum ([1, 2]), 3);
%! assert (mean ([1, 2]), 1.5);
%! assert ([exist("sum"), exist("mean")], [5, 2]);

%!test # intercepted functions keep their help, and pass other calls on
%! assert (strfind (get_help_text ("zeros"), "square"));
%! assert (zeros (1, 2, "int8"), int8 ([0, 0]));
%! assert (randi ([4, 4], 1, 2), [4, 4]);
%! fail ("zeros (1, 'no_such_class')", "invalid|class");

%!test # intercepts end and begin again with the package, and setting the path gives no warning
%! run_child ({"gpuArray (1); __gpulinalg__ ('unload');"
%!             "fail ('zeros (1, \"gpuArray\")'); fail ('randi (2, 1, \"gpuArray\")');"
%!             "assert (randi ([4, 4]), 4);"
%!             "__gpulinalg__ ('load');"
%!             "assert (isgpuarray (zeros (1, 'gpuArray')) && isgpuarray (randi (2, 1, 'gpuArray')));"
%!             "warning ('error', 'Octave:shadowed-function'); path (path ());"});

%!testif ; canUseGPU () # a compiled function that reads a gpuArray is named in the warning
%! warning ("error", "gpulinalg:host-fallback", "local");
%! fail ("builtin ('det', gpuArray (magic (3)))", "^det: not done on the GPU");

%!testif HAVE_HDF5 # save is recognised when it asks for a full matrix
%! D = gpuArray (eye (3));
%! file = tempname ();
%! unwind_protect
%!   save ("-hdf5", file, "D");
%!   assert (typeinfo (gather (load (file).D)), "diagonal matrix");
%! unwind_protect_cleanup
%!   unlink (file);
%! end_unwind_protect
