# Asks mkoctfile how to build an oct-file. Defines the target Octave::Octave and
# OCTAVE_BLAS_INTEGER_BYTES.
find_program(MKOCTFILE mkoctfile)
if(NOT MKOCTFILE)
  message(FATAL_ERROR "gpulinalg needs mkoctfile, which comes with Octave's development files "
                      "(on Debian and Ubuntu: apt-get install octave-dev).")
endif()

function(ask_mkoctfile result variable)
  execute_process(COMMAND ${MKOCTFILE} -p ${variable} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ask_mkoctfile(octave_headers OCTINCLUDEDIR)
cmake_path(GET octave_headers PARENT_PATH octave_include_root)

# Octave's own symbols, and its BLAS, are in the process that loads the oct-file.
add_library(Octave::Octave INTERFACE IMPORTED)
target_include_directories(Octave::Octave INTERFACE ${octave_include_root} ${octave_headers})
target_link_options(Octave::Octave INTERFACE LINKER:-Bsymbolic)
# On exit Octave unloads even a locked oct-file, and destroys persistent variables after that.
target_link_options(Octave::Octave INTERFACE LINKER:-z,nodelete)

file(STRINGS ${octave_headers}/octave-config.h definition REGEX "define OCTAVE_SIZEOF_F77_INT_TYPE")
string(REGEX MATCH "[48]$" OCTAVE_BLAS_INTEGER_BYTES "${definition}")

# src/oct/interpreter/precedence.cc reads a private member. Its declaration is looked for as text,
# because compiling Octave's headers would add seconds to every installation.
file(STRINGS ${octave_headers}/cdef-manager.h classdef_list
     REGEX "^ *std::map<std::string, *cdef_class> +m_all_classes;")
if(NOT classdef_list)
  message(NOTICE "gpulinalg: this Octave does not list its classdef classes as expected, so in "
                 "f (G, obj) a gpuArray's method will win over that of a classdef object")
  target_compile_definitions(Octave::Octave INTERFACE GLA_NO_CLASSDEF_LIST)
endif()
