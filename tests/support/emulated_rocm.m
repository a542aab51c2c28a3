## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{prefix}, @var{cleanup}, @var{folder}] =} emulated_rocm (@var{targets}, @var{libraries})
## Make a folder that the emulator takes for ROCm's, until @var{cleanup} is
## cleared.  @var{prefix} is for @code{run_child}.
##
## It holds the @var{libraries} that are named, such as @qcode{"hipsparse"}, and
## the libraries beneath them with code for @var{targets}.
## @end deftypefn

function [prefix, cleanup, folder] = emulated_rocm (targets, libraries)

  folder = tempname ();
  mkdir (folder);
  cleanup = onCleanup (@() remove (folder));
  prefix = sprintf ("GLA_EMULATOR_LIBRARIES='%s'", folder);

  for name = libraries
    symlink (file_in_loadpath ("__gpulinalg__.oct"),
             fullfile (folder, ["lib", name{1}, "-emulated.so"]));
  endfor
  bundle = ["__CLANG_OFFLOAD_BUNDLE__", sprintf("hipv4-amdgcn-amd-amdhsa--%s\0", targets{:})];
  for name = {"rocsparse", "rocblas", "rocsolver"}
    file = fopen (fullfile (folder, ["lib", name{1}, ".so.0"]), "w");
    fwrite (file, [zeros(1, 4096), postpad(double (bundle), 4096)]);
    fclose (file);
  endfor
  kernels = fullfile (folder, "rocblas", "5", "library");
  mkdir (kernels);
  for target = strtok (targets, ":")
    fclose (fopen (fullfile (kernels, ["TensileLibrary_lazy_", target{1}, ".dat"]), "w"));
  endfor

endfunction

function remove (folder)
  confirm_recursive_rmdir (false, "local");
  rmdir (folder, "s");
endfunction
