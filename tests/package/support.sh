# shellcheck shell=bash
# For the tests in this folder and tools/check-install. It moves to a scratch folder, which is removed at the end.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/../../tools/setup.sh"

stop_jobs() {
  local job
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
}

scratch=$(mktemp -d)
trap 'stop_jobs; rm -rf "$scratch"' EXIT
cd "$scratch"

# Options that make CMake act as on a machine with only the libraries that lip sync and the player use.
bare_machine=(--no-warn-unused-cli)
for package in Boost CLI11 gRPC meshoptimizer OpenSSL pegtl PkgConfig Protobuf pugixml SDL2 SQLite3 ZLIB; do
  bare_machine+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done

# expect WHAT TEXT PATTERN: some line of TEXT must match, once runs of spaces are made one.
expect() {
  grep -qE -- "$3" <<<"$(tr -s ' ' <<<"$2")" || die "$1: expected $3 in:"$'\n'"$2"
}

# refute WHAT TEXT PATTERN
refute() {
  ! grep -E -- "$3" <<<"$2" >&2 || die "$1: did not expect the lines above"
}

# refusal_of COMMAND...: what it says, on one line. It must fail.
refusal_of() {
  local said
  ! said=$("$@" 2>&1) || die "this should have failed: $*"
  tr '\n' ' ' <<<"$said"
}

# Writes voice.wav, and its samples as voice.f32. They are mono, at 16 kHz.
record_voice() {
  flite -voice slt -t "My father bought a blue balloon." -o voice.wav
  ffmpeg -v error -y -i voice.wav -f f32le voice.f32
}

# expect_moving_mouth WHAT CUES: each line ends in a viseme, and together they must be those of that voice.
expect_moving_mouth() {
  expect "$1's mouth" "$(awk '{ printf "%s ", $NF }' <<<"$2")" 'PP .*FF .*(aa|oh) .*PP .*ou .*sil $'
}

# expect_light PROGRAM: it loads nothing but the system's own libraries, fmt and Highway.
expect_light() {
  local others
  others=$(ldd "$1" | sed -E '/(linux-vdso|ld-linux.*|lib(c|m|gcc_s|stdc\+\+|fmt|hwy))\.so/d')
  refute "the libraries of $1" "$others" .
}
