## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The scripts in examples/, at small sizes.  Each checks its own result.

%!function run_example (name, setting, ending = ', [\d.]+ s in plain Octave')
%!  script = fullfile (fileparts (which ("run_child")), "..", "..", "examples", name);
%!  output = run_child ({"warning ('error', 'gpulinalg:host-fallback');"
%!                       setting
%!                       sprintf("source ('%s');", script)},
%!                      "env -u DISPLAY -u WAYLAND_DISPLAY");
%!  assert (regexp (output, ["s on .*" ending]));
%!endfunction

%!test run_example ("open_quantum_system.m", "levels = 4;");
%!test run_example ("gaussian_process.m", "samples = 100;");
%!test run_example ("reordered_solve.m", "side = 5;");
%!test run_example ("kalman_bank.m", "filters = 10;");
%!test run_example ("driven_spin_chain.m", "spins = 5;", "");
%!testif ; has_vendor_solver () || ! canUseGPU ()
%! run_example ("grid_gaussian_process.m", "side = 10;", "");
%! run_example ("ising_chain.m", "spins = 7;", "");
