# The compiled part of the wheel. setup.py builds it, and names the headers of the Python that it runs in. An extension
# module links to no Python library, so a build folder stays usable after that Python has gone.
set(TROUPE_PYTHON_HEADERS "" CACHE STRING "The folders of Python.h and of pybind11; with none, there is no Python module")
if(NOT TROUPE_PYTHON_HEADERS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_library(troupe_python MODULE EXCLUDE_FROM_ALL ${sources})
troupe_unite(troupe_python)
target_link_libraries(troupe_python PRIVATE troupe_production fmt::fmt)
target_include_directories(troupe_python SYSTEM PRIVATE ${TROUPE_PYTHON_HEADERS})
target_compile_definitions(troupe_python PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
# The work is done in the libraries, and pybind11 is slow to optimise.
target_compile_options(troupe_python PRIVATE -O1)
target_link_options(troupe_python PRIVATE -s LINKER:--exclude-libs,ALL LINKER:--as-needed)
set_target_properties(troupe_python PROPERTIES PREFIX "" OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden
                                               VISIBILITY_INLINES_HIDDEN ON)
