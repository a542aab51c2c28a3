# Sets `platform` and `platform_reason`, and finds the GPU compilers HIPCC and NVCC.
find_program(HIPCC hipcc HINTS $ENV{ROCM_PATH} PATHS /opt/rocm PATH_SUFFIXES bin)
find_program(NVCC nvcc HINTS $ENV{CUDA_PATH} $ENV{CUDA_HOME} PATHS /usr/local/cuda /opt/cuda
             PATH_SUFFIXES bin)

# Tests set `machine` to a folder that stands for the root of the file system. Under WSL every card is
# /dev/dxg, and NVIDIA's driver is known by its library.
if(EXISTS ${machine}/dev/nvidiactl OR EXISTS ${machine}/usr/lib/wsl/lib/libcuda.so.1)
  set(has_nvidia_card TRUE)
endif()
if(EXISTS ${machine}/dev/kfd OR EXISTS ${machine}/dev/dxg)
  set(may_have_amd_gpu TRUE)
endif()

# AMD's driver also serves the graphics in its processors, which are far slower than any card. It
# writes gfx90c as 90012, and a CPU as 0. The numbers are those that LLVM's manual calls APUs.
set(integrated "7000[035]|80001|80100|9000[29]|90012|100103|10030[356]|110003|1105..")
file(GLOB nodes ${machine}/sys/class/kfd/kfd/topology/nodes/*/properties)
foreach(node IN LISTS nodes)
  # A container may list nodes that it cannot read, on which file(READ) would end the build.
  execute_process(COMMAND cat ${node} OUTPUT_VARIABLE properties ERROR_QUIET)
  if(properties MATCHES "gfx_target_version [1-9]"
     AND NOT properties MATCHES "gfx_target_version (${integrated})\n")
    set(has_discrete_amd_card TRUE)
  endif()
endforeach()

string(TOLOWER "${GPULINALG_PLATFORM}" platform)
if(platform MATCHES "^(amd|nvidia|cpu|emulator)$")
  set(platform_reason "named by GPULINALG_PLATFORM")
elseif(NOT platform STREQUAL "")
  message(FATAL_ERROR "GPULINALG_PLATFORM is \"${GPULINALG_PLATFORM}\"; "
                      "it must be amd, nvidia or cpu.")
elseif(HIPCC AND EXISTS ${machine}/dev/kfd AND has_discrete_amd_card)
  set(platform amd)
  set(platform_reason "an AMD card is present")
elseif(NVCC AND has_nvidia_card)
  set(platform nvidia)
  set(platform_reason "an NVIDIA card is present")
elseif(HIPCC AND may_have_amd_gpu)
  set(platform amd)
  set(platform_reason "a GPU is present, and hipcc is installed")
elseif(HIPCC)
  set(platform amd)
  set(platform_reason "hipcc is installed, though no AMD card is present")
elseif(NVCC)
  set(platform nvidia)
  set(platform_reason "nvcc is installed, though no NVIDIA card is present")
else()
  set(platform cpu)
  set(platform_reason "neither hipcc nor nvcc is installed")
endif()

if(platform STREQUAL "nvidia" AND NOT GPULINALG_PLATFORM)
  execute_process(COMMAND ${NVCC} --version OUTPUT_VARIABLE nvcc_version ERROR_QUIET)
  if(nvcc_version MATCHES "release ([0-9]+)" AND CMAKE_MATCH_1 LESS 12)
    set(platform cpu)
    set(platform_reason "CUDA ${CMAKE_MATCH_1} is too old: install 12 or later, then the package again")
  endif()
endif()
