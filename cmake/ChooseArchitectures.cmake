# Sets `architectures`: those that the user named, else what serves the cards present, else a default.
# If the toolchain can serve no card present, `platform` becomes cpu, so that the install still ends
# with a working package.

function(list_nvidia_cards result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE output ERROR_QUIET RESULT_VARIABLE failed)
  if(NOT failed)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${output}")
    list(TRANSFORM cards REPLACE "([0-9]+)\\.([0-9])" "sm_\\1\\2")
    set(${result} ${cards} PARENT_SCOPE)
  endif()
endfunction()

# The latest that nvcc knows and the card can run, since the driver compiles PTX for later cards.
function(architecture_for_nvidia card result advice)
  string(REPLACE sm_ "" capability ${card})
  execute_process(COMMAND ${NVCC} --list-gpu-arch OUTPUT_VARIABLE output)
  string(REGEX MATCHALL "[0-9]+" known "${output}")
  set(best 0)
  foreach(number IN LISTS known)
    if(number GREATER best AND number LESS_EQUAL capability)
      set(best ${number})
    endif()
  endforeach()
  if(capability LESS 70) # such cards give a block only 48 KiB of shared memory
    set(${advice} "it needs a card of compute capability 7.0 or later" PARENT_SCOPE)
  elseif(best EQUAL 0)
    set(${advice} "this CUDA has dropped it: install CUDA 12, then the package again" PARENT_SCOPE)
  else()
    set(${result} sm_${best} PARENT_SCOPE)
  endif()
endfunction()

function(list_amd_cards result)
  file(REAL_PATH ${HIPCC} hipcc_file)
  cmake_path(REPLACE_FILENAME hipcc_file rocm_agent_enumerator OUTPUT_VARIABLE enumerator)
  execute_process(COMMAND ${enumerator} OUTPUT_VARIABLE output ERROR_QUIET)
  string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" cards "${output}") # the CPU is gfx000
  set(${result} ${cards} PARENT_SCOPE)
endfunction()

# The compiler may know a card for which the device libraries have no code, so it must try.
function(architecture_for_amd card result advice)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd
                          ${HIPCC} -x hip --offload-arch=${card} -c /dev/null -o /dev/null
                  OUTPUT_QUIET ERROR_QUIET RESULT_VARIABLE failed)
  if(failed)
    set(${advice} "this ROCm cannot compile for it: install one that can, then the package again"
        PARENT_SCOPE)
  else()
    set(${result} ${card} PARENT_SCOPE)
  endif()
endfunction()

function(choose_architectures pattern default)
  string(TOLOWER "${GPULINALG_ARCH}" named)
  string(REGEX MATCHALL "[^,; ]+" chosen "${named}")
  foreach(name IN LISTS chosen)
    if(NOT name MATCHES "^${pattern}$")
      list(GET default 0 example)
      message(FATAL_ERROR "GPULINALG_ARCH holds \"${name}\", but architectures of platform "
                          "${platform} are written like ${example}.")
    endif()
  endforeach()

  if(NOT chosen)
    cmake_language(CALL list_${platform}_cards present)
    list(REMOVE_DUPLICATES present)
    foreach(card IN LISTS present)
      set(architecture "")
      cmake_language(CALL architecture_for_${platform} ${card} architecture cure)
      if(NOT architecture)
        message(NOTICE "gpulinalg cannot use the ${card} card; ${cure}")
      endif()
      list(APPEND chosen ${architecture})
    endforeach()
  endif()

  if(present AND NOT chosen)
    set(platform cpu PARENT_SCOPE)
    set(platform_reason "no card present can be used" PARENT_SCOPE)
    return()
  elseif(NOT chosen)
    set(chosen ${default})
  endif()
  list(REMOVE_DUPLICATES chosen)
  list(JOIN chosen ", " text)
  message(NOTICE "gpulinalg: building for platform ${platform} (${platform_reason}): ${text}")
  set(architectures ${chosen} PARENT_SCOPE)
endfunction()

if(platform STREQUAL "nvidia" AND NVCC)
  choose_architectures("sm_[0-9]+[af]?" sm_80)
elseif(platform STREQUAL "amd" AND HIPCC)
  choose_architectures("gfx[0-9a-z:+-]+" "gfx90a;gfx1030")
endif()
