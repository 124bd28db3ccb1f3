#!/usr/bin/env bash
# headers_test.sh BUILD COMPILER: each installed header compiles alone, without a warning, and with installed headers only.
# shellcheck source=tests/package/support.sh
source "$(dirname -- "$0")/support.sh"
compiler=$2

quietly cmake --install "$1" --prefix . --component development
expect "the installed headers" "$(find include -type f)" /live_lip_sync.hpp
refute "other libraries' headers" "$(grep -rE '#include <[^>]*[/.]' include/troupe)" '<([^t]|t[^l])'

mapfile -t headers < <(find include -type f -printf '%P\n')
compile() {
  printf '#include <%s>\n' "$@" |
    "$compiler" -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror -Iinclude -xc++ -
}
compile "${headers[@]}"

# Each takes a second, so those are spared that a source file includes first: the linter compiles them alone.
first_includes=$(grep -rhm1 '^#include' "$root/src" --include='*.cpp')
for header in "${headers[@]}"; do
  [[ $first_includes == *"\"$header\""* ]] || compile "$header"
done
