## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The platform that the build chooses on a machine with given drivers and compilers.

%!function write_file (name, text)
%!  [~] = mkdir (fileparts (name));
%!  file = fopen (name, "w");
%!  fputs (file, text);
%!  fclose (file);
%!endfunction

## Configures on a machine made of FILES, a cell with names and contents, whose bin holds programs.
%!function [choice, messages] = configure (files, hipcc = "bin/hipcc", nvcc = "bin/nvcc")
%!  root = fileparts (fileparts (file_in_loadpath ("run_tests.m")));
%!  machine = tempname ();
%!  unwind_protect
%!    script = sprintf ("%s\n", "cmake_minimum_required(VERSION 3.21)",
%!                      ['include("', root, '/cmake/ChoosePlatform.cmake")'],
%!                      ['include("', root, '/cmake/ChooseArchitectures.cmake")'],
%!                      'message("${platform} ${architectures}")');
%!    programs = [program("hipcc", ""); program("nvcc", ""); program("nvidia-smi", "")];
%!    for file = [programs; files; {"choose.cmake", script}]'
%!      write_file (fullfile (machine, file{1}), file{2});
%!    endfor
%!    [~, messages] = system (sprintf (
%!      ["cd '%s' && chmod +x bin/* && PATH=$PWD/bin:$PATH ", ...
%!       "cmake -Dmachine=$PWD -DGPULINALG_PLATFORM= -DHIPCC=%s -DNVCC=%s -P choose.cmake 2>&1"],
%!      machine, hipcc, nvcc));
%!    choice = strsplit (strtrim (messages), "\n"){end};
%!  unwind_protect_cleanup
%!    confirm_recursive_rmdir (false, "local");
%!    rmdir (machine, "s");
%!  end_unwind_protect
%!endfunction

%!function file = program (name, commands)
%!  file = {["bin/", name], ["#!/bin/sh\n", commands, "\n"]};
%!endfunction

## AMD_GPUS are written as the driver writes them: gfx1103 as 110003.
%!function platform = chosen (amd_gpus, has_nvidia_card, varargin)
%!  files = {"dev/kfd", ""; "dev/nvidiactl", ""}([! isempty(amd_gpus), has_nvidia_card], :);
%!  versions = [0, amd_gpus];
%!  for node = 1:numel (versions)
%!    files(end+1,:) = {sprintf("sys/class/kfd/kfd/topology/nodes/%d/properties", node - 1), ...
%!                      sprintf("simd_count 8\ngfx_target_version %d\nvendor_id 4098\n", versions(node))};
%!  endfor
%!  platform = strtok (configure (files, varargin{:}));
%!endfunction

%!function [choice, messages] = with_cuda (release, known, cards)
%!  [choice, messages] = configure ([
%!    {"dev/nvidiactl", ""}
%!    program("nvidia-smi", ["echo ", cards])
%!    program("nvcc", sprintf ("[ $1 = --version ] && echo release %s || echo %s", release,
%!                             sprintf ("compute_%d ", known)))]);
%!endfunction

%!function [choice, messages] = with_old_rocm (cards)
%!  [choice, messages] = configure ([
%!    {"dev/kfd", ""}
%!    program("rocm_agent_enumerator", ["echo gfx000 ", cards])
%!    program("hipcc", "case $* in *gfx11*) exit 1; esac")]);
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
%!assert (chosen (110003, true, "bin/hipcc", "OFF"), "amd")
%!assert (chosen (90010, true, "OFF", "bin/nvcc"), "nvidia")
%!assert (chosen (90010, true, "OFF", "OFF"), "cpu")

%!assert (chosen ([], true), "nvidia")
%!assert (chosen ([], false), "amd")

## Under WSL, only NVIDIA's library tells its cards from AMD's.
%!assert (configure ({"dev/dxg", ""}), "amd gfx90a;gfx1030")
%!assert (configure ({"dev/dxg", ""; "usr/lib/wsl/lib/libcuda.so.1", ""}), "nvidia sm_80")

## Each card gets its own code, or the PTX of the latest before it.
%!assert (with_cuda ("12.1", [50, 61, 75, 86, 90], "8.6 8.6 7.5"), "nvidia sm_86;sm_75")
%!assert (with_cuda ("12.1", [50, 61, 75, 86, 90], "12.0"), "nvidia sm_90")
%!assert (with_cuda ("13.0", [75, 100, 120, 90], "6.1 12.1"), "nvidia sm_120")
%!assert (with_old_rocm ("gfx1030 gfx1103"), "amd gfx1030")

%!test # with no card that can be served, the CPU is, and the cure is named
%! for machine = {@() with_cuda("12.1", [50, 61, 75], "6.1"), "sm_61 card.*7.0 or later"
%!                @() with_cuda("13.0", [75, 90], "7.0"), "sm_70 card.*install CUDA 12"
%!                @() with_old_rocm("gfx1103"), "gfx1103 card.*install one"}'
%!   [choice, messages] = machine{1} ();
%!   assert (choice, "cpu");
%!   assert (regexp (messages, machine{2}));
%! endfor
%! assert (with_cuda ("11.8", [75, 90], "7.5"), "cpu");
