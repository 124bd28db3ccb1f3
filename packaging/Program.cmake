# The program, with its pages, examples and manuals. It finds them from its own place, in ../share/troupe.

set(data share/troupe)

# Links INSTALLED, a path under the prefix, to TARGET, another.
function(troupe_install_link installed target)
  cmake_path(GET installed PARENT_PATH folder)
  cmake_path(GET installed FILENAME name)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
  cmake_path(ABSOLUTE_PATH target BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH relative ${from} ${target})
  file(CREATE_LINK ${relative} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder} COMPONENT program)
endfunction()

# Installs what `troupe --generate KIND` prints, as NAME in FOLDER.
function(troupe_install_generated kind folder name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${kind}.txt)
  add_custom_command(OUTPUT ${output} COMMAND troupe --generate ${kind} > ${output} DEPENDS troupe)
  target_sources(troupe_installed PRIVATE ${output})
  install(FILES ${output} DESTINATION ${folder} RENAME ${name} COMPONENT program)
endfunction()

install(TARGETS troupe COMPONENT program)
add_dependencies(troupe_installed troupe)
# Off the PATH, where it would hide the real Rhubarb.
troupe_install_link(${CMAKE_INSTALL_LIBEXECDIR}/troupe/rhubarb ${CMAKE_INSTALL_BINDIR}/troupe)

if(NOT CMAKE_CROSSCOMPILING)
  troupe_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 troupe.1)
  troupe_install_generated(bash ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions troupe)
  troupe_install_generated(fish ${CMAKE_INSTALL_DATAROOTDIR}/fish/vendor_completions.d troupe.fish)
  troupe_install_generated(zsh ${CMAKE_INSTALL_DATAROOTDIR}/zsh/site-functions _troupe)
endif()

# The scripts build these, with Emscripten and Node. What is left out is for the studio as a static site.
install(DIRECTORY ${PROJECT_BINARY_DIR}/studio ${PROJECT_BINARY_DIR}/world DESTINATION ${data} COMPONENT program OPTIONAL
        REGEX "/studio/(examples|site\\.json)$" EXCLUDE)

# Trying an example in its own folder leaves things behind, a world's secret among them.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${data} COMPONENT program
        REGEX "/(\\.[^/]*|__pycache__|build|dist|node_modules)$" EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/characters ${PROJECT_SOURCE_DIR}/assets/loops DESTINATION ${data}
        COMPONENT program)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/puppet DESTINATION ${data}/characters COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/assets/head.glb DESTINATION ${data}/characters COMPONENT program)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC COMPONENT program)
troupe_install_link(${CMAKE_INSTALL_DOCDIR}/examples ${data}/examples)
