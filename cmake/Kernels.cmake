# What the two GPU toolchains share. They run as custom commands, because CMake's own HIP support
# does not find Debian's ROCm.

# Ends the toolchain's file if a part is missing. Unless the user named the platform, the install goes
# on for the CPU.
macro(require_part found what cure)
  if(NOT ${found})
    if(GPULINALG_PLATFORM)
      message(FATAL_ERROR "Platform ${platform} needs ${what}, which was not found. ${cure}, or set "
                          "GPULINALG_PLATFORM=cpu.")
    endif()
    set(platform_reason "platform ${platform} needs ${what}. ${cure}, and install the package again")
    set(platform cpu)
    return()
  endif()
endmacro()

# Sets `units`, the files to compile, with the slowest first so that no core is left idle at the end.
#
# A GPU compiler spends over a second on the headers of each file. So outside development, the nth
# files of all the families that have a namespace of their own are compiled as one.
function(list_kernel_units)
  set(units)
  set(shared)
  foreach(source IN LISTS kernel_sources)
    if(source MATCHES "/kernels/vendor/[^/]*$")
      list(PREPEND units ${source})
    elseif(GPULINALG_DEVELOP OR source MATCHES "/kernels/(dense|runtime)/[^/]*$")
      list(APPEND units ${source})
    else()
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME family)
      math(EXPR files_in_${family} "${files_in_${family}} + 1")
      set(n ${files_in_${family}})
      string(APPEND includes_${n} "#include \"${source}\"\n")
      list(APPEND shared ${n})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES shared)
  foreach(n IN LISTS shared)
    set(unit ${PROJECT_BINARY_DIR}/kernels/unity/${n}.hip)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${includes_${n}}" @ONLY)
    list(APPEND units ${unit})
  endforeach()
  set(units ${units} PARENT_SCOPE)
endfunction()

# Compiles every kernel source with the given command, and links the objects into the oct-file.
function(compile_kernels)
  list_kernel_units()
  foreach(source IN LISTS units)
    string(REGEX MATCH "kernels/[^/]*/[^/]*$" name ${source})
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
  if(NOT GPULINALG_DEVELOP)
    set_target_properties(gpu_host PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  target_link_libraries(gpulinalg PRIVATE gpu_host)
endfunction()
