# Builds the package's one oct-file. doc/installation.md describes the options.
cmake_minimum_required(VERSION 3.21)
project(gpulinalg LANGUAGES C CXX)

set(GPULINALG_PLATFORM "$ENV{GPULINALG_PLATFORM}" CACHE STRING
    "amd, nvidia, cpu or (for tests) emulator; empty chooses by the cards and toolchains present")
set(GPULINALG_ARCH "$ENV{GPULINALG_ARCH}" CACHE STRING
    "GPU architectures, comma-separated; empty means those of the cards present")
option(GPULINALG_PORTABLE "On NVIDIA, run the micro-kernel that AMD runs" "$ENV{GPULINALG_PORTABLE}")
option(GPULINALG_WERROR "Treat warnings as errors" "$ENV{GPULINALG_WERROR}")
option(GPULINALG_SANITIZE "Check the core and the back ends with ASan and UBSan" OFF)
option(GPULINALG_DEVELOP "Favour quick rebuilds of the glue over a quick first build" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Octave)
include(ChoosePlatform)
include(ChooseArchitectures)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

set(warnings -Wall -Wextra -Wshadow $<$<BOOL:${GPULINALG_WERROR}>:-Werror>)
if(GPULINALG_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -g1)
endif()
include_directories(include)

# The core and the CPU back end. Fused multiply-adds would change complex Kronecker products.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/base/*.c src/core/*.c src/cpu/*.c)
add_library(core OBJECT ${core_sources})
target_include_directories(core PRIVATE src)
target_compile_options(core PRIVATE ${warnings} $<IF:$<BOOL:${GPULINALG_SANITIZE}>,-O1,-O3>
                                    -ffp-contract=off ${sanitizers})
target_compile_definitions(core PRIVATE $<$<EQUAL:${OCTAVE_BLAS_INTEGER_BYTES},8>:GLA_BLAS_INT64>)
target_link_libraries(core PUBLIC OpenMP::OpenMP_C m)

# The glue. Most of its compile time goes into Octave's headers, so they are parsed only once.
file(GLOB_RECURSE glue_sources CONFIGURE_DEPENDS src/oct/*.cc)
add_library(glue OBJECT ${glue_sources})
target_include_directories(glue PRIVATE src)
target_compile_options(glue PRIVATE ${warnings} $<IF:$<BOOL:${GPULINALG_DEVELOP}>,-O0,-O1>)
target_link_libraries(glue PUBLIC Octave::Octave)
if(GPULINALG_DEVELOP)
  target_precompile_headers(glue PRIVATE <octave/oct.h> <octave/interpreter.h> <octave/parse.h>
                                         <octave/ov-typeinfo.h> <optional>)
  target_compile_options(glue PRIVATE -fpch-preprocess)
else()
  set_target_properties(glue PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

add_library(gpulinalg MODULE)
set_target_properties(gpulinalg PROPERTIES PREFIX "" OUTPUT_NAME __gpulinalg__ SUFFIX .oct)
target_link_options(gpulinalg PRIVATE ${sanitizers})
target_link_libraries(gpulinalg PRIVATE glue core Threads::Threads)

# pkg puts this beside the oct-file too.
file(GLOB load_hooks CONFIGURE_DEPENDS PKG_ADD PKG_DEL)
foreach(hook IN LISTS load_hooks)
  configure_file(${hook} . COPYONLY)
endforeach()

# The GPU back end. Its files that hold no kernel are plain C++, which compiles much faster.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS kernels/*.hip)
file(GLOB_RECURSE gpu_host_sources CONFIGURE_DEPENDS kernels/*.cpp)
if(platform STREQUAL "amd")
  include(Amd)
elseif(platform STREQUAL "nvidia")
  include(Nvidia)
elseif(platform STREQUAL "emulator")
  include(Emulator)
endif()

if(platform STREQUAL "cpu")
  message(NOTICE "gpulinalg: building for platform cpu (${platform_reason})")
elseif(GPULINALG_DEVELOP) # outside the precompiled header, which ccache shares between platforms
  set_source_files_properties(${glue_sources} PROPERTIES COMPILE_DEFINITIONS GLA_HAVE_GPU)
else()
  target_compile_definitions(glue PRIVATE GLA_HAVE_GPU)
endif()
