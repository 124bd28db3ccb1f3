# The C++ modules and the C library, with what find_package and pkg-config read.

include(CMakePackageConfigHelpers)

set(components "")
set(linked "")
get_property(modules GLOBAL PROPERTY TROUPE_MODULES)
foreach(path ${modules})
  string(REPLACE "/" "_" name ${path})
  if(TARGET Troupe::${name})
    list(APPEND components ${name})
    set_target_properties(troupe_${name} PROPERTIES EXPORT_NAME ${name})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/troupe/${path}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/troupe/${path}
            COMPONENT development)
    troupe_link_closure(troupe_${name} closure)
    list(APPEND linked ${closure})
  else()
    set_target_properties(troupe_${name} PROPERTIES EXPORT_NAME internal_${name})
  endif()
endforeach()
list(FILTER linked INCLUDE REGEX "^troupe_")
list(REMOVE_DUPLICATES linked)
install(TARGETS ${linked} EXPORT Troupe ARCHIVE COMPONENT development INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
add_dependencies(troupe_installed ${linked})

if(TARGET troupe_c)
  list(APPEND components c)
  set_target_properties(troupe_c PROPERTIES EXPORT_NAME c)
  install(TARGETS troupe_c EXPORT Troupe LIBRARY COMPONENT library NAMELINK_COMPONENT development
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(FILES ${PROJECT_SOURCE_DIR}/bindings/c/troupe.h TYPE INCLUDE COMPONENT development)
  add_dependencies(troupe_installed troupe_c)

  # Paths start from the file's own folder, so that the tree can be moved.
  file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(troupe.pc.in troupe.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/troupe.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Troupe)
list(SORT components)
configure_file(TroupeConfig.cmake.in TroupeConfig.cmake @ONLY)
write_basic_package_version_file(TroupeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT Troupe FILE TroupeTargets.cmake NAMESPACE Troupe:: DESTINATION ${package_folder} COMPONENT development)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TroupeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/TroupeConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake
        DESTINATION ${package_folder} COMPONENT development)
