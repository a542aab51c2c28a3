# Sets `platform` and `platform_reason`, and finds the GPU compilers HIPCC and NVCC.
find_program(HIPCC hipcc HINTS $ENV{ROCM_PATH} PATHS /opt/rocm PATH_SUFFIXES bin)
find_program(NVCC nvcc HINTS $ENV{CUDA_PATH} $ENV{CUDA_HOME} PATHS /usr/local/cuda /opt/cuda
             PATH_SUFFIXES bin)

# Tests set `machine` to a folder that stands for the root of the file system.
if(EXISTS ${machine}/dev/nvidiactl OR EXISTS ${machine}/dev/dxg)
  set(has_nvidia_card TRUE)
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
elseif(HIPCC AND EXISTS ${machine}/dev/kfd)
  set(platform amd)
  set(platform_reason "an AMD GPU is present")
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
