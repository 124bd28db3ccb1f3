# troupe_module(PATH [USES module...] [LINKS target...] [PRIVATE_LINKS target...])
#
# Makes the library troupe_PATH from src/PATH, with "/" spelt "_". Its public headers are
# include/troupe/PATH/*.hpp; headers beside its sources are for this project alone. A module with no
# source file is header-only.
#
# Layering is enforced twice. USES may name only modules declared earlier, and each module is given an
# include folder of its own that holds links to its headers alone, so including a module that was not
# declared does not compile.
function(troupe_module path)
  cmake_parse_arguments(arg "" "" "USES;LINKS;PRIVATE_LINKS" ${ARGN})
  string(REPLACE "/" "_" name ${path})
  set(target troupe_${name})

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${path}/*.cpp)
  if(sources)
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PRIVATE fmt::fmt ${arg_PRIVATE_LINKS})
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
  add_library(Troupe::${name} ALIAS ${target})
  target_compile_features(${target} ${scope} cxx_std_20)

  set(view ${PROJECT_BINARY_DIR}/modules/${name})
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY ${view}/troupe/${parent} ${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/troupe/${path} ${view}/troupe/${path} SYMBOLIC)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${path} ${view}/${path} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${view}>)

  foreach(used ${arg_USES})
    string(REPLACE "/" "_" used_name ${used})
    if(NOT TARGET troupe_${used_name})
      message(FATAL_ERROR "Module ${path} uses ${used}, which is not declared above it.")
    endif()
    target_link_libraries(${target} ${scope} troupe_${used_name})
  endforeach()
  target_link_libraries(${target} ${scope} ${arg_LINKS})
  set_property(GLOBAL APPEND PROPERTY TROUPE_MODULES ${path})
endfunction()

# Builds the files under FOLDER into TARGET, as a FUNCTION that HEADER declares.
function(troupe_embed target folder header function)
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
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  set(output ${PROJECT_BINARY_DIR}/${file}.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${PROJECT_SOURCE_DIR}/${file}
                     COMMAND ${CMAKE_COMMAND} -DFILE=${PROJECT_SOURCE_DIR}/${file} -DHEADER=${header}
                             -DFUNCTION=${function} -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()
