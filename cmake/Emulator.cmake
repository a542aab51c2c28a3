# The GPU back end on the host's own compiler, for tests.
include(Libraries)
message(NOTICE "gpulinalg: building for the emulator, which serves only to test the kernels")

set_source_files_properties(${kernel_sources} PROPERTIES LANGUAGE CXX)

# The emulator itself switches stacks, which the sanitizers must not watch.
file(GLOB emulator_sources CONFIGURE_DEPENDS tests/emulator/*.cpp)
add_library(emulator OBJECT ${emulator_sources})
target_include_directories(emulator PUBLIC tests/emulator kernels)
target_compile_definitions(emulator PUBLIC GLA_PLATFORM_EMULATOR)
target_compile_options(emulator PUBLIC ${warnings} -Wno-unknown-pragmas
                                       -fno-strict-aliasing -ffp-contract=off
                                PRIVATE -O2)

file(GLOB stand_ins CONFIGURE_DEPENDS tests/emulator/libraries/*.cpp)
add_library(kernels OBJECT ${kernel_sources} ${gpu_host_sources} ${stand_ins})
target_include_directories(kernels PRIVATE tests/emulator/libraries)
target_compile_definitions(kernels PRIVATE GLA_HAVE_BLAS GLA_HAVE_SOLVER GLA_HAVE_FFT)
set_target_properties(emulator kernels PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_compile_options(kernels PRIVATE -O1 -fdata-sections ${sanitizers})
target_link_libraries(kernels PRIVATE emulator)
target_sources(gpulinalg PRIVATE $<TARGET_OBJECTS:kernels> $<TARGET_OBJECTS:emulator>)
target_link_options(gpulinalg PRIVATE LINKER:-T,${PROJECT_SOURCE_DIR}/tests/emulator/shared.ld)
foreach(library hipsparse hipblas hipsolver hipfft)
  open_on_first_use(${library} lib${library}-emulated.so)
endforeach()
