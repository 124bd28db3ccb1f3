# Run as a script, with FOLDER and OUTPUT set. Writes a source file that defines troupe::assets().

file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
list(FILTER paths EXCLUDE REGEX "\\.md$")
list(SORT paths)
list(LENGTH paths count)

set(text "#include \"cast/assets.hpp\"\n\n#include <array>\n\nstd::span<const troupe::Asset> troupe::assets() {\n")
string(APPEND text "  static constexpr std::array<Asset, ${count}> all{{\n")
foreach(path ${paths})
  file(SIZE ${FOLDER}/${path} size)
  file(READ ${FOLDER}/${path} hex HEX)
  # A string compiles far faster than a list of numbers.
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND text "    {\"${path}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}  }};\n  return all;\n}\n")
