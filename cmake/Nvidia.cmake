# The GPU back end with the CUDA toolkit, from the same HIP sources.
include(Kernels)
include(Libraries)

set(cure "Install the CUDA toolkit (12 or later) or set CUDA_PATH to its folder")
require_part(NVCC nvcc "${cure}")
set(CUDAToolkit_NVCC_EXECUTABLE ${NVCC})
find_package(CUDAToolkit 12)
require_part(CUDAToolkit_FOUND "CUDA's runtime" "${cure}")
require_part(CUDA_cusparse_LIBRARY cuSPARSE "${cure}")

foreach(name blas solver fft)
  if(TARGET CUDA::cu${name})
    string(TOUPPER -DGLA_HAVE_${name} definition)
    list(APPEND libraries_found ${definition})
    get_target_property(file CUDA::cu${name} LOCATION)
    open_on_first_use(hip${name} ${file})
  endif()
endforeach()

# Each architecture also gets PTX, which the driver compiles for later cards.
list(TRANSFORM architectures REPLACE "sm_(.+)" "-gencode=arch=compute_\\1,code=[sm_\\1,compute_\\1]"
     OUTPUT_VARIABLE targets)
set(definitions -DGLA_PLATFORM_NVIDIA $<$<BOOL:${GPULINALG_PORTABLE}>:-DGLA_PORTABLE>
                ${libraries_found})
compile_kernels(${CMAKE_CXX_COMPILER_LAUNCHER} ${NVCC} -x cu ${targets} ${definitions}
                --expt-relaxed-constexpr -Xfatbin=-compress-all -Xcompiler=-fPIC,-Wall,-Wextra
                $<$<BOOL:${GPULINALG_WERROR}>:--Werror=all-warnings>)
get_target_property(sparse_headers CUDA::cusparse INTERFACE_INCLUDE_DIRECTORIES)
# CUDA's headers declare `half` in the global scope.
compile_gpu_host_code(OPTIONS ${definitions} -Wno-shadow
                      HEADERS ${CUDAToolkit_INCLUDE_DIRS} ${sparse_headers})
target_link_libraries(gpulinalg PRIVATE CUDA::cudart_static)
get_target_property(cusparse CUDA::cusparse LOCATION)
open_on_first_use(hipsparse ${cusparse})
