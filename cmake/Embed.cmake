# Run as a script that writes the source file OUTPUT. It defines the FUNCTION that HEADER declares, which gives the
# bytes of FILE or the files under FOLDER.

# A file's bytes, as a string, and their count. A string compiles far faster than a list of numbers.
function(spell_bytes path result)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "\"${escaped}\"" PARENT_SCOPE)
  set(${result}_size ${size} PARENT_SCOPE)
endfunction()

if(DEFINED FILE)
  spell_bytes(${FILE} bytes)
  # It starts on a cache line, for the kernels that read it where it lies.
  file(WRITE ${OUTPUT} "#include \"${HEADER}\"\n\nalignas(64) static const char bytes[] = ${bytes};\n\n"
                       "std::string_view ${FUNCTION}() {\n  return {bytes, ${bytes_size}};\n}\n")
  return()
endif()

file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
list(FILTER paths EXCLUDE REGEX "\\.md$")
list(SORT paths)
list(LENGTH paths count)

set(text "#include \"${HEADER}\"\n\n#include <array>\n\nstd::span<const troupe::Asset> ${FUNCTION}() {\n")
string(APPEND text "  static constexpr std::array<Asset, ${count}> all{{\n")
foreach(path ${paths})
  spell_bytes(${FOLDER}/${path} bytes)
  string(APPEND text "    {\"${path}\", {${bytes}, ${bytes_size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}  }};\n  return all;\n}\n")
