# What `cmake --install` puts where. Its components are `program`, `library` and `development`.

include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/troupe)

# All that is installed, and no test or benchmark.
add_custom_target(troupe_installed ALL)

include(Libraries.cmake)
if(TROUPE_APPS AND NOT TROUPE_CORE_ONLY)
  include(Program.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(Debian.cmake)
  endif()
endif()
