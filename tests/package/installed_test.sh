#!/usr/bin/env bash
# installed_test.sh BUILD: other projects use an installed Troupe, which has since been moved.
# shellcheck source=tests/package/support.sh
source "$(dirname -- "$0")/support.sh"

for component in library development; do
  quietly cmake --install "$1" --prefix first --component $component
done
prefix="$scratch/moved here"
mv first "$prefix"
refute "the package's files" "$(cat "$prefix"/lib*/{cmake/Troupe,pkgconfig}/*)" "$root/|$scratch"

# configure_user SOURCE FOLDER OPTION...
configure_user() {
  cmake -S "$root/$1" -B "$2" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "${@:3}"
}
ask_for() {
  configure_user tests/package/installed asker -DREQUEST="$1" "${bare_machine[@]}"
}

say "the example needs only the libraries of lip sync"
quietly configure_user examples/embed/cpp example "${bare_machine[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON \
  -DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed
quietly ninja -C example
record_voice
expect_moving_mouth "the example" "$(example/mouth <voice.f32)"
expect_light example/mouth

say "so does the player, and what is optional may be absent"
expect "optional components" "$(ask_for "0.1;COMPONENTS;player;perform;OPTIONAL_COMPONENTS;net")" \
  'found: perform player$'
quietly ninja -C asker smile
expect "the player" "$(asker/smile)" '^smile 0.25$'
expect_light asker/smile
expect "no component named" "$(ask_for 0.1)" 'found: .*base c .*player .*speech world$'

say "a request that cannot be met says why"
expect "an unknown component" "$(refusal_of ask_for "COMPONENTS;speach")" 'no component "speach". Choose from: .* speech'
expect "an internal module" "$(refusal_of ask_for "COMPONENTS;studio")" 'no component "studio"'
expect "an absent library" "$(refusal_of ask_for "COMPONENTS;net")" '"net" needs what was not found: .*SQLite3'
expect "another version" "$(refusal_of ask_for 0.2)" 'compatible with requested version "0.2"'

say "all of every component links"
quietly configure_user tests/package/installed everything -DWHOLE=ON
quietly ninja -C everything whole

say "pkg-config finds the C library"
cat >version.c <<'END'
#include <stdio.h>
#include <troupe.h>
int main(void) { return puts(troupe_version()) < 0; }
END
PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --cflags --libs troupe | xargs cc version.c -o version
libraries=("$prefix"/lib*/libtroupe.so)
expect "the C library" "$(LD_LIBRARY_PATH=${libraries[0]%/*} ./version)" '^0\.1\.'
