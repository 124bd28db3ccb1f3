#!/usr/bin/env bash
# program_test.sh BUILD: the installed program's characters and manual, and its completion in each real shell.
# shellcheck source=tests/package/support.sh
source "$(dirname -- "$0")/support.sh"

quietly cmake --install "$1" --prefix usr --component program
PATH=$scratch/usr/bin:$PATH
export HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch LC_ALL=C.UTF-8
mkdir sounds
touch song.wav

say "the characters, examples and links are usable"
for character in usr/share/troupe/characters/*.character; do
  quietly troupe sample usr/share/doc/troupe/examples/greeting.troupe --character "$character" --until 100
done
expect "the stand-in" "$(usr/libexec/troupe/rhubarb --version)" 'Rhubarb Lip Sync'

say "the man page has every command and option that the help has"
man=$(groff -man -Tascii -P-cbou -rLL=200n -ww usr/share/man/man1/troupe.1 2>warnings)
refute "groff's warnings" "$(cat warnings)" .
commands=$(troupe --help | sed -nE '/^Subcommands:/,$s/^  ([a-z]+) .*/\1/p')
expect "the commands" "$commands" '^lipsync$'
for command in $commands; do
  section=$(sed -nE "/^   $command\$/,/^ {0,3}[A-Za-z]/p" <<<"$man")
  expect "the man page" "$section" "^ troupe $command "
  for option in $(troupe "$command" --help | grep -oE '^  -[^ ]+' | tr , '\n' | grep -vxE -- ' *-h|--help'); do
    expect "the man page of $command" "$section" " $option(,| |$)"
  done
done
expect "a wrong shell" "$(refusal_of troupe --generate csh)" 'must be man, bash, zsh or fish'

# Each prints what its shell offers at the end of the line.
bash_offers() (
  # shellcheck source=/dev/null
  source usr/share/bash-completion/completions/troupe
  read -ra COMP_WORDS <<<"$1"
  [[ $1 != *' ' ]] || COMP_WORDS+=("")
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _troupe troupe "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}"
)
fish_offers() {
  # shellcheck disable=SC2016
  fish --no-config -c 'source usr/share/fish/vendor_completions.d/troupe.fish; complete -C $argv[1]' "$1" | cut -f1
}
zsh_offers() {
  zsh -f "$root/tests/package/offers.zsh" usr/share/zsh/site-functions "$1"
}

for shell in bash fish zsh; do
  say "$shell completes"
  while IFS='|' read -r line wanted; do
    expect "$shell, after '$line'" "$("${shell}_offers" "$line" </dev/null | tr -d / | sort -u | grep . | paste -sd" ")" "^$wanted$"
  done <<'END'
troupe lip|lipsync
troupe --ver|--version
troupe lipsync --sh|--shapes
troupe lipsync --shapes |oculus rhubarb
troupe lipsync so|song.wav sounds
troupe render x --assets so|sounds
troupe render x --character pu|puppet
troupe render x --character son|song.wav
troupe convert x --to aha|ahap
troupe render x --seed so|
END
done
