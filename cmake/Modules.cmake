# troupe_module(PATH [USES module...] [LINKS target...] [PRIVATE_LINKS target...])
#
# Makes the library troupe_PATH from src/PATH, with "/" spelt "_". Its public headers are
# include/troupe/PATH/*.hpp; headers beside its sources are for this project alone. A module with no
# source file is header-only.
#
# Layering is enforced twice. USES may name only modules declared earlier, and each module is given an
# include folder of its own that holds links to its headers alone, so including a module that was not
# declared does not compile.
#
# A module with public headers is also Troupe::PATH, for other projects. One that lacks a library is left out.
function(troupe_module path)
  cmake_parse_arguments(arg "" "" "USES;LINKS;PRIVATE_LINKS" ${ARGN})
  string(REPLACE "/" "_" name ${path})
  set(target troupe_${name})
  list(TRANSFORM arg_USES REPLACE "/" "_")
  list(TRANSFORM arg_USES PREPEND troupe_)

  set(lacks "")
  foreach(used ${arg_USES})
    if(NOT TARGET ${used} AND NOT ${used}_LACKS)
      message(FATAL_ERROR "Module ${path} uses ${used}, which is not declared above it.")
    endif()
    list(APPEND lacks ${${used}_LACKS})
  endforeach()
  foreach(link fmt::fmt ${arg_LINKS} ${arg_PRIVATE_LINKS})
    troupe_find_dependency(${link} lacks)
  endforeach()
  if(lacks)
    troupe_leave_out(${name} ${lacks})
    set(${target}_LACKS ${lacks} PARENT_SCOPE)
    return()
  endif()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${path}/*.cpp)
  if(sources)
    add_library(${target} STATIC ${sources})
    troupe_unite(${target})
    foreach(link fmt::fmt ${arg_PRIVATE_LINKS})
      troupe_read_dependency(${link})
      if(dependency_HEADER_ONLY)
        set(link $<BUILD_INTERFACE:${link}>)
      endif()
      target_link_libraries(${target} PRIVATE ${link})
    endforeach()
    # So that it can go into a shared library, which then exports only what it means to.
    if(NOT EMSCRIPTEN AND NOT TROUPE_SANITIZERS)
      set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                 VISIBILITY_INLINES_HIDDEN ON)
    endif()
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/include/troupe/${path})
    add_library(Troupe::${name} ALIAS ${target})
  endif()
  target_compile_features(${target} ${scope} cxx_std_20)

  set(view ${PROJECT_BINARY_DIR}/modules/${name})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/troupe/${parent} ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/troupe/${path} ${view}/troupe/${path} SYMBOLIC)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${path} ${view}/${path} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${view}>)

  target_link_libraries(${target} ${scope} ${arg_USES} ${arg_LINKS})
  set_property(GLOBAL APPEND PROPERTY TROUPE_MODULES ${path})
endfunction()

# troupe_build_quickly(PREFIX...): with TROUPE_QUICK_BUILD, the program and the modules whose paths begin so are compiled
# at -O1, which takes a quarter less time.
function(troupe_build_quickly)
  if(NOT TROUPE_QUICK_BUILD OR NOT TARGET troupe OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR TROUPE_SANITIZERS)
    return()
  endif()
  list(JOIN ARGN "|" prefixes)
  get_property(targets GLOBAL PROPERTY TROUPE_MODULES)
  list(FILTER targets INCLUDE REGEX "^(${prefixes})")
  list(TRANSFORM targets REPLACE "/" "_")
  list(TRANSFORM targets PREPEND troupe_)
  foreach(target ${targets} troupe)
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL INTERFACE_LIBRARY)
      target_compile_options(${target} PRIVATE -O1 -Wno-maybe-uninitialized) # At that level, it misfires on std::optional.
    endif()
  endforeach()
endfunction()

# troupe_leave_out(NAME LIBRARY...): the programs need every module, but another project fails only if it links this one.
function(troupe_leave_out name)
  list(REMOVE_DUPLICATES ARGN)
  list(JOIN ARGN ", " libraries)
  if(TROUPE_APPS)
    message(FATAL_ERROR "Module ${name} needs what was not found: ${libraries}. See tools/packages.txt.")
  endif()
  message(VERBOSE "Troupe's module ${name} is left out, for lack of: ${libraries}")
  # CMake names the target that it cannot find, so the name holds the reason.
  add_library(Troupe::${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(Troupe::${name} INTERFACE "Troupe::${name} needs ${libraries}")
endfunction()

# Builds the files under FOLDER into TARGET, as a FUNCTION that HEADER declares.
function(troupe_embed target folder header function)
  if(${target}_LACKS)
    return()
  endif()
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  set(output ${PROJECT_BINARY_DIR}/${folder}.cpp)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*)
  # This changes when a file is removed, which the others' dates would not show.
  file(CONFIGURE OUTPUT ${output}.list CONTENT "${files}" @ONLY)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${files} ${output}.list
                     COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DHEADER=${header}
                             -DFUNCTION=${function} -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

# Builds one file into TARGET, as a FUNCTION that HEADER declares. A program that does not call it does not hold it.
function(troupe_embed_file target file header function)
  if(${target}_LACKS)
    return()
  endif()
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  set(output ${PROJECT_BINARY_DIR}/${file}.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${PROJECT_SOURCE_DIR}/${file}
                     COMMAND ${CMAKE_COMMAND} -DFILE=${PROJECT_SOURCE_DIR}/${file} -DHEADER=${header}
                             -DFUNCTION=${function} -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()
