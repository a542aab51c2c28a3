# What the two GPU toolchains share. They run as custom commands, because CMake's own HIP support
# does not find Debian's ROCm.

# Sets `architectures`: those that the user named, else the cards present, else the default.
function(choose_architectures)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "PATTERN" "PRESENT;DEFAULT")
  string(TOLOWER "${GPULINALG_ARCH}" named)
  string(REGEX MATCHALL "[^,; ]+" chosen "${named}")
  foreach(name IN LISTS chosen)
    if(NOT name MATCHES "^${arg_PATTERN}$")
      list(GET arg_DEFAULT 0 example)
      message(FATAL_ERROR "GPULINALG_ARCH holds \"${name}\", but architectures of platform "
                          "${platform} are written like ${example}.")
    endif()
  endforeach()
  if(NOT chosen)
    set(chosen ${arg_PRESENT})
  endif()
  if(NOT chosen)
    set(chosen ${arg_DEFAULT})
  endif()
  list(REMOVE_DUPLICATES chosen)
  list(JOIN chosen ", " text)
  message(NOTICE "gpulinalg: building for platform ${platform} (${platform_reason}): ${text}")
  set(architectures ${chosen} PARENT_SCOPE)
endfunction()

# Compiles every kernel source with the given command, and links the objects into the oct-file.
function(compile_kernels)
  foreach(source IN LISTS kernel_sources)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    cmake_path(GET name PARENT_PATH folder)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    add_custom_command(
      OUTPUT ${name}.o
      COMMAND ${ARGN} -std=c++17 -O3
              -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/kernels
              -MD -MF ${name}.d -c ${source} -o ${name}.o
      DEPENDS ${source}
      DEPFILE ${name}.d
      COMMENT "Building GPU object ${name}.o"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${PROJECT_BINARY_DIR}/${name}.o)
  endforeach()
  add_custom_target(kernels DEPENDS ${objects})
  target_sources(gpulinalg PRIVATE ${objects})
  add_dependencies(gpulinalg kernels)
endfunction()

# Compiles the back end's plain C++ with the host's compiler, the given options, and the vendor's
# headers in the given folders.
function(compile_gpu_host_code)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "OPTIONS;HEADERS")
  add_library(gpu_host OBJECT ${gpu_host_sources})
  target_include_directories(gpu_host PRIVATE kernels)
  target_include_directories(gpu_host SYSTEM PRIVATE ${arg_HEADERS})
  target_compile_options(gpu_host PRIVATE ${warnings} -O3 ${arg_OPTIONS})
  target_link_libraries(gpulinalg PRIVATE gpu_host)
endfunction()
