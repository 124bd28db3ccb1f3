# CPack runs this on the staged files of each package, to make them as Debian wants them.

cmake_policy(VERSION 3.25)

set(program ${CPACK_TEMPORARY_DIRECTORY}/program/usr)

foreach(page studio world)
  if(NOT EXISTS ${program}/share/troupe/${page}/index.html)
    message(FATAL_ERROR "The ${page}'s pages are not built. tools/build_deb builds them.")
  endif()
endforeach()

execute_process(COMMAND gzip -9n ${program}/share/man/man1/troupe.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${program}/share/zsh/site-functions ${program}/share/zsh/vendor-completions)

# Writes a package's copyright file: our licence, then those of the packages whose code is built into it.
function(write_copyright component)
  cmake_parse_arguments(arg "" "" "DEBIAN;NPM" ${ARGN})
  file(READ ${CPACK_TROUPE_SOURCE_DIR}/LICENSE text)
  foreach(package ${arg_DEBIAN} ${arg_NPM})
    set(notice /usr/share/doc/${package}/copyright)
    if(package IN_LIST arg_NPM)
      set(notice ${CPACK_TROUPE_SOURCE_DIR}/node_modules/${package}/LICENSE)
    endif()
    file(READ ${notice} terms)
    string(APPEND text "\n\n======== Parts of ${package} are built in, under these terms ========\n\n${terms}")
  endforeach()
  string(TOUPPER ${component} key)
  set(folder ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})
  file(WRITE ${folder}/copyright "${text}")
endfunction()

# Boost's licence asks for no notice in compiled code.
set(in_core libexpected-dev libflatbuffers-dev libfmt-dev libhwy-dev libkissfft-dev nlohmann-json3-dev)
write_copyright(library DEBIAN ${in_core})
write_copyright(development DEBIAN ${in_core} tao-pegtl-dev)
write_copyright(program DEBIAN ${in_core} tao-pegtl-dev emscripten libcli11-dev libstb-dev
                NPM @fontsource-variable/inter @pixiv/three-vrm lucide-react react react-dom three)

# Whatever the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
