# The third-party libraries that modules link, all from the system. Each is looked for only when a module needs it.
# This file is installed too, so that find_package(Troupe) looks in the same way.
include_guard(GLOBAL)

# troupe_dependency(TARGET {PACKAGE find_package's arguments | PKG_CONFIG module | HEADER path}
#                   [WRAPS target] [DEFINES macro...] [HEADER_ONLY])
#
# A found target may be the user's too, so one that needs DEFINES is wrapped rather than changed. The users of an
# installed Troupe have no need of what is HEADER_ONLY, unless a public header includes it.
function(troupe_dependency target)
  set_property(GLOBAL PROPERTY TROUPE_DEPENDENCY_${target} ${ARGN})
endfunction()

troupe_dependency(fmt::fmt PACKAGE fmt)
troupe_dependency(tl::expected PACKAGE tl-expected)
troupe_dependency(nlohmann_json::nlohmann_json PACKAGE nlohmann_json HEADER_ONLY)
troupe_dependency(taocpp::pegtl PACKAGE pegtl HEADER_ONLY)
troupe_dependency(TroupeUses::flatbuffers HEADER flatbuffers/flatbuffers.h HEADER_ONLY)
troupe_dependency(TroupeUses::kissfft HEADER kissfft/kissfft.hh HEADER_ONLY)
# SSSE3 machines take the scalar path, which spares one compilation of every kernel.
troupe_dependency(TroupeUses::highway PACKAGE hwy WRAPS hwy::hwy DEFINES HWY_DISABLED_TARGETS=HWY_SSSE3)
troupe_dependency(TroupeUses::meshoptimizer PACKAGE meshoptimizer WRAPS meshoptimizer::meshoptimizer
                  DEFINES TROUPE_HAS_MESHOPT)
troupe_dependency(TroupeUses::pugixml PACKAGE pugixml WRAPS pugixml::pugixml DEFINES TROUPE_HAS_PUGIXML)
troupe_dependency(TroupeUses::stb PKG_CONFIG stb)

troupe_dependency(Boost::headers PACKAGE Boost 1.81 CONFIG HEADER_ONLY)
troupe_dependency(OpenSSL::SSL PACKAGE OpenSSL 3)
troupe_dependency(SDL2::SDL2 PACKAGE SDL2 2.24)
troupe_dependency(SQLite::SQLite3 PACKAGE SQLite3)
troupe_dependency(Threads::Threads PACKAGE Threads)
troupe_dependency(TroupeUses::cgif PKG_CONFIG cgif)
troupe_dependency(TroupeUses::sndfile PKG_CONFIG sndfile)
troupe_dependency(TroupeUses::webp PKG_CONFIG libwebp)
troupe_dependency(ZLIB::ZLIB PACKAGE ZLIB)

# Sets dependency_PACKAGE and so on from TARGET's line above. All are unset for a target that has none.
macro(troupe_read_dependency target)
  get_property(dependency GLOBAL PROPERTY TROUPE_DEPENDENCY_${target})
  cmake_parse_arguments(dependency HEADER_ONLY "PKG_CONFIG;HEADER;WRAPS" "PACKAGE;DEFINES" ${dependency})
endmacro()

# Defines TARGET. If its library is absent, appends the library's name to the list LACKING instead.
function(troupe_find_dependency target lacking)
  troupe_read_dependency(${target})
  if(TARGET ${target} OR NOT dependency)
    return()
  endif()

  if(dependency_PACKAGE)
    list(GET dependency_PACKAGE 0 library)
    if(NOT TARGET "${dependency_WRAPS}")
      find_package(${dependency_PACKAGE} QUIET)
    endif()
  elseif(dependency_PKG_CONFIG)
    set(library "${dependency_PKG_CONFIG} (by pkg-config)")
    set(dependency_WRAPS PkgConfig::TROUPE_${dependency_PKG_CONFIG})
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(TROUPE_${dependency_PKG_CONFIG} QUIET IMPORTED_TARGET ${dependency_PKG_CONFIG})
    endif()
  else()
    cmake_path(GET dependency_HEADER PARENT_PATH library)
    find_path(TROUPE_${library}_INCLUDE ${dependency_HEADER})
    set(folder ${TROUPE_${library}_INCLUDE})
  endif()

  if(TARGET "${dependency_WRAPS}" OR (dependency_HEADER AND folder))
    add_library(${target} INTERFACE IMPORTED)
    target_link_libraries(${target} INTERFACE ${dependency_WRAPS})
    target_compile_definitions(${target} INTERFACE ${dependency_DEFINES})
    if(dependency_HEADER)
      target_include_directories(${target} INTERFACE ${folder})
    endif()
  elseif(NOT TARGET ${target})
    set(${lacking} ${${lacking}} ${library} PARENT_SCOPE)
  endif()
endfunction()

# Sets RESULT to TARGET and all that a program must link with it, following only Troupe's own targets.
function(troupe_link_closure target result)
  set(closure "")
  set(pending ${target})
  while(pending)
    list(POP_FRONT pending next)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" next "${next}")
    if(next STREQUAL "" OR next IN_LIST closure)
      continue()
    endif()
    list(APPEND closure ${next})
    if(next MATCHES "^(Troupe::|troupe_)")
      get_property(links TARGET ${next} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${links})
    endif()
  endwhile()
  set(${result} ${closure} PARENT_SCOPE)
endfunction()
