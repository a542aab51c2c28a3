# The vendors' shared libraries, which are opened on first use and never linked.

# Defines the C string gla_NAME_file as the path of a library, under the name of the version that
# the headers belong to.
function(open_on_first_use name path)
  if(IS_ABSOLUTE ${path})
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${path} OUTPUT_VARIABLE headers
                    COMMAND_ERROR_IS_FATAL ANY)
    if(headers MATCHES "SONAME +([^\n]+)")
      cmake_path(REPLACE_FILENAME path ${CMAKE_MATCH_1})
    endif()
  endif()
  set(source ${PROJECT_BINARY_DIR}/libraries/${name}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "const char gla_@name@_file[] = \"@path@\";\n" @ONLY)
  target_sources(gpulinalg PRIVATE ${source})
endfunction()

target_link_libraries(gpulinalg PRIVATE ${CMAKE_DL_LIBS})
