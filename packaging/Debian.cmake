# CPack's settings for the three Debian packages, which tools/build_deb makes.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME troupe)
set(CPACK_PACKAGE_CONTACT "The Troupe authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine that makes characters perform")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL program library development)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
set(CPACK_TROUPE_SOURCE_DIR ${PROJECT_SOURCE_DIR})
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME troupe)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, pocketsphinx-en-us, xdg-utils")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Troupe puts voice, face, body, light and touch on one timeline, which plays\n"
    "on a Vector robot, an avatar, a puppet or a haptic device, or in a shared\n"
    "world.\n\n"
    "This package has the program, its studio, characters, examples and manual.")

get_target_property(interface_version troupe_c SOVERSION)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtroupe${interface_version})
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "Troupe gives characters lip sync, emotes and gaze, and plays their scores.\n\n"
    "This package has the shared library of its C API.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME troupe-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
# Lip sync and the player need the first list. Files and worlds need the second.
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
    "${CPACK_DEBIAN_LIBRARY_PACKAGE_NAME} (= ${PROJECT_VERSION}), libexpected-dev, libfmt-dev, libhwy-dev")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS
    "libcgif-dev, libmeshoptimizer-dev, libpugixml-dev, libsndfile1-dev, libsqlite3-dev, libssl-dev, libstb-dev, "
    "libwebp-dev, pkgconf, zlib1g-dev")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "Troupe gives characters lip sync, emotes and gaze, and plays their scores.\n\n"
    "This package has its C and C++ headers, its static libraries, and its files\n"
    "for CMake and pkg-config.")

foreach(pieces PROGRAM_DESCRIPTION LIBRARY_DESCRIPTION DEVELOPMENT_DESCRIPTION DEVELOPMENT_PACKAGE_RECOMMENDS)
  string(CONCAT CPACK_DEBIAN_${pieces} ${CPACK_DEBIAN_${pieces}})
endforeach()

include(CPack)
