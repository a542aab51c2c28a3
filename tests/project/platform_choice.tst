## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The platform that the build chooses on a machine with given drivers and compilers.

%!function write_file (name, text)
%!  [~] = mkdir (fileparts (name));
%!  file = fopen (name, "w");
%!  fputs (file, text);
%!  fclose (file);
%!endfunction

## AMD_GPUS are written as the driver writes them: gfx1103 as 110003.
%!function platform = chosen (amd_gpus, has_nvidia_card, hipcc = "hipcc", nvcc = "nvcc")
%!  root = fileparts (fileparts (file_in_loadpath ("run_tests.m")));
%!  machine = tempname ();
%!  unwind_protect
%!    versions = [0, amd_gpus];
%!    for node = 1:numel (versions)
%!      write_file (sprintf ("%s/sys/class/kfd/kfd/topology/nodes/%d/properties",
%!                           machine, node - 1),
%!                  sprintf ("simd_count 8\ngfx_target_version %d\nvendor_id 4098\n",
%!                           versions(node)));
%!    endfor
%!    for driver = {"kfd", "nvidiactl"}([! isempty(amd_gpus), has_nvidia_card])
%!      write_file ([machine, "/dev/", driver{1}], "");
%!    endfor
%!    write_file ([machine, "/choose.cmake"], sprintf ("%s\n",
%!      "cmake_minimum_required(VERSION 3.21)",
%!      ['include("', root, '/cmake/ChoosePlatform.cmake")'], 'message("${platform}")'));
%!    [~, output] = system (sprintf (
%!      "cmake -Dmachine='%s' -DGPULINALG_PLATFORM= -DHIPCC=%s -DNVCC=%s -P '%s/choose.cmake' 2>&1",
%!      machine, hipcc, nvcc, machine));
%!    platform = strtrim (output);
%!  unwind_protect_cleanup
%!    confirm_recursive_rmdir (false, "local");
%!    rmdir (machine, "s");
%!  end_unwind_protect
%!endfunction

## An NVIDIA card wins over the graphics in an AMD processor, but not over a card.
%!test
%! for integrated = [90012, 100305, 100306, 110003, 110500]
%!   assert (chosen (integrated, true), "nvidia");
%!   assert (chosen (integrated, false), "amd");
%! endfor
%! for card = [90010, 90402, 100300, 100304, 110000, 120001]
%!   assert (chosen (card, true), "amd");
%!   assert (chosen ([100306, card], true), "amd");
%! endfor

## Only a platform whose compiler is installed is chosen.
%!assert (chosen (110003, true, "hipcc", "OFF"), "amd")
%!assert (chosen (90010, true, "OFF", "nvcc"), "nvidia")
%!assert (chosen (90010, true, "OFF", "OFF"), "cpu")

%!assert (chosen ([], true), "nvidia")
%!assert (chosen ([], false), "amd")
