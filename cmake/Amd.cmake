# The GPU back end with ROCm, from a distribution's packages, /opt/rocm or ROCM_PATH.
include(Kernels)
include(Libraries)

function(require_rocm found what package)
  if(NOT found)
    message(FATAL_ERROR "Platform amd (${platform_reason}) needs ${what}, which was not found. "
                        "Install it (on Debian and Ubuntu: ${package}), set ROCM_PATH to your "
                        "ROCm folder, or set GPULINALG_PLATFORM=cpu.")
  endif()
endfunction()

require_rocm("${HIPCC}" hipcc hipcc)
file(REAL_PATH ${HIPCC} hipcc_file)
cmake_path(GET hipcc_file PARENT_PATH rocm_bin)
cmake_path(GET rocm_bin PARENT_PATH rocm_root)
list(PREPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} ${rocm_root})
find_library(HIP_LIBRARY amdhip64)
find_library(HIPSPARSE_LIBRARY hipsparse)
find_path(HIP_HEADERS hip/hip_runtime.h)
find_path(HIPSPARSE_HEADERS hipsparse/hipsparse.h)
find_path(ROCPRIM_HEADERS rocprim/rocprim.hpp)
require_rocm("${HIP_LIBRARY}" "the HIP runtime" libamdhip64-dev)
require_rocm("${HIP_HEADERS}" "HIP's headers" libamdhip64-dev)
require_rocm("${HIPSPARSE_LIBRARY}" hipSPARSE libhipsparse-dev)
require_rocm("${HIPSPARSE_HEADERS}" "hipSPARSE's headers" libhipsparse-dev)
require_rocm("${ROCPRIM_HEADERS}" rocPRIM librocprim-dev)

# Optional. One from another ROCm would bring a second runtime with it.
cmake_path(GET HIPSPARSE_LIBRARY PARENT_PATH rocm_libraries)
function(use_if_found name definition otherwise)
  string(TOLOWER ${name} file)
  string(TOUPPER ${name} variable)
  find_library(${variable}_LIBRARY ${file} PATHS ${rocm_libraries} NO_DEFAULT_PATH)
  find_path(${variable}_HEADERS ${file}/${file}.h)
  if(${variable}_LIBRARY AND ${variable}_HEADERS)
    set(libraries_found ${libraries_found} -D${definition} PARENT_SCOPE)
    set(headers_found ${headers_found} ${${variable}_HEADERS} PARENT_SCOPE)
    open_on_first_use(${file} ${${variable}_LIBRARY})
  else()
    message(NOTICE "gpulinalg: ${name} was not found, so ${otherwise}")
  endif()
endfunction()
use_if_found(hipBLAS GLA_HAVE_BLAS "all dense products will use our kernels")
use_if_found(hipSOLVER GLA_HAVE_SOLVER "LU, QR, eig and svd will run on the host")
use_if_found(hipFFT GLA_HAVE_FFT "Fourier transforms will run on the host")

execute_process(COMMAND ${rocm_bin}/rocm_agent_enumerator OUTPUT_VARIABLE agents ERROR_QUIET)
string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" present "${agents}") # the CPU is gfx000
choose_architectures(PATTERN "gfx[0-9a-z:+-]+" PRESENT ${present} DEFAULT gfx90a gfx1030)

list(TRANSFORM architectures PREPEND --offload-arch= OUTPUT_VARIABLE targets)
list(JOIN architectures / names)
set(launcher ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd ${CMAKE_CXX_COMPILER_LAUNCHER})
# Newer hipcc leaves large lambdas as calls, which puts the arrays that they capture in memory.
set(inlining -fgpu-inline-threshold=100000)
set(definitions -DGLA_PLATFORM_AMD ${libraries_found})
compile_kernels(${launcher} ${HIPCC} -x hip ${targets} ${inlining} -fPIC ${warnings} ${definitions})
compile_gpu_host_code(OPTIONS ${definitions} -D__HIP_PLATFORM_AMD__ -DGLA_ARCHITECTURES=${names}
                      HEADERS ${HIP_HEADERS} ${HIPSPARSE_HEADERS} ${headers_found})
target_link_libraries(gpulinalg PRIVATE ${HIP_LIBRARY})
open_on_first_use(hipsparse ${HIPSPARSE_LIBRARY})
