#!/usr/bin/env bash
# A project takes Troupe's sources in. This reads what it would build; tools/check-install builds it.
# shellcheck source=tests/package/support.sh
source "$(dirname -- "$0")/support.sh"

configure_parent() {
  env -u CXXFLAGS -u CMAKE_BUILD_TYPE cmake -S "$root/tests/package/parent" -B parent -G Ninja \
    -DFETCHCONTENT_SOURCE_DIR_TROUPE="$root" "$@"
}
command_for() {
  ninja -C parent -t commands | grep -E -- "-c .*/$1$"
}
libraries_in() {
  ninja -C parent -t commands "$1" | sed -nE 's/.*rm -f [^ ]*libtroupe_([a-z_]+)\.a.*/\1/p' | sort | xargs
}

say "lip sync and the player need no other module's libraries, and nothing else is compiled"
quietly configure_parent "${bare_machine[@]}"
expect "the default build" "$(libraries_in all)" '^base character player score speech$'
expect "the player's build" "$(libraries_in smile)" '^base character haptics perform player robot score speech$'

say "a module that lacks a library says so once it is linked"
expect "linking the client" "$(refusal_of configure_parent -DALSO_LINK=Troupe::net)" 'Troupe::net needs .*Boost'

say "with every library present, the default build is the same"
quietly configure_parent -U 'CMAKE_DISABLE_FIND_PACKAGE_*'
expect "the default build" "$(libraries_in all)" '^base character player score speech$'
expect "the client's build" "$(libraries_in smile)" ' net '
refute "what was looked for" "$(cat parent/CMakeCache.txt)" '^(CLI11|gRPC|GTest|SDL2)_DIR'

say "the parent keeps its settings, and a target that links Troupe gains only C++20 and headers"
expect "the parent's own code" "$(command_for own.cpp)" '^[^ ]+ -std=gnu\+\+14 -MD '
expect "the code that links Troupe" "$(command_for mouth.cpp)" '^[^ ]+( -I[^ ]+)+ -std=gnu\+\+20 -MD '
expect "Troupe's code" "$(command_for live_lip_sync.cpp)" ' -fno-fast-math .*-ffp-contract=off '
expect "the build type" "$(cat parent/CMakeCache.txt)" '^CMAKE_BUILD_TYPE:STRING=$'
expect "the tests" "$(ctest --test-dir parent -N)" '^Total Tests: 0$'
quietly cmake --install parent --prefix prefix
[[ ! -e prefix && ! -e parent/compile_commands.json ]] || die "the parent got files that it did not ask for"
