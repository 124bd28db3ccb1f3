# troupe_unite(TARGET) compiles the target's present sources together, one unit for each folder and set of options. Much
# of a file's cost is in the templates that its neighbours use too, so this is about twice as fast.
#
# CMake's own unity build includes files by absolute paths, which would keep two checkouts from sharing a ccache.
function(troupe_unite target)
  if(NOT TROUPE_UNITY)
    return()
  endif()
  set(units_folder ${PROJECT_BINARY_DIR}/units)
  get_target_property(sources ${target} SOURCES)
  set_property(TARGET ${target} PROPERTY SOURCES "")
  set(units "")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    # Highway compiles a file by including it again, and a grammar's rules have the names of what they parse.
    file(STRINGS ${source} stands_alone REGEX "^#include <(hwy/foreach_target|tao/pegtl)" LIMIT_COUNT 1)
    if(stands_alone)
      target_sources(${target} PRIVATE ${source})
      continue()
    endif()

    get_property(options SOURCE ${source} PROPERTY COMPILE_OPTIONS)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER "${folder}${options}" unit)
    list(APPEND units ${unit})
    set(${unit}_options ${options})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${units_folder}/${target})
    string(APPEND ${unit}_text "#include \"${source}\"\n")
  endforeach()

  # GCC takes an included source for a header, whose classes must not hold members of a file's own types.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    set(file ${units_folder}/${target}/${unit}.cpp)
    file(CONFIGURE OUTPUT ${file} CONTENT "${${unit}_text}" @ONLY)
    set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS "${${unit}_options}")
    target_sources(${target} PRIVATE ${file})
  endforeach()
endfunction()
