# shellcheck shell=bash
# Functions for the project's scripts, which source this file. Setting up writes to standard error only, and leaves
# standard input and the working directory to the caller.

root=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

# Emscripten starts Python for every file, and the first on PATH may be a version manager's slow wrapper.
[[ ! -x /usr/bin/python3 ]] || export EMSDK_PYTHON=${EMSDK_PYTHON:-/usr/bin/python3}

say() {
  printf 'troupe: %s\n' "$*" >&2
}

die() {
  say "$*"
  exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

# Sets TROUPE_CORPUS to the folder of other people's files that lies beside the project, unless it is set.
find_corpus() {
  [[ -z ${TROUPE_CORPUS:-} && -d $root/../shared ]] || return 0
  TROUPE_CORPUS=$(readlink -f -- "$root/../shared")
  export TROUPE_CORPUS
}

# missing_packages JOB...
missing_packages() {
  local job package command installed
  installed=$'\n'$(dpkg-query -W -f='${db:Status-Status} ${Package}\n')$'\n'
  while read -r job package command; do
    [[ -n $job && " $* " == *" $job "* ]] || continue
    [[ -n $command ]] && command -v "$command" >/dev/null && continue
    [[ $installed == *$'\n'"installed $package"$'\n'* ]] || printf '%s\n' "$package"
  done <"$root/tools/packages.txt"
}

# install_packages JOB...: those of tools/packages.txt that are missing. On a system without apt, they are up to you.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300)
  local install=(install --no-install-recommends --no-remove "${missing[@]}")
  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    # Any password is asked for here, where the prompt can be seen.
    if ! command -v sudo >/dev/null || ! sudo true; then
      die "that needs root; ask an administrator to run: apt-get install ${missing[*]}"
    fi
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" "${install[@]}" &>/dev/null </dev/null && return 0
  say "updating the package lists"
  # One dead source fails the update, though the others may have all that is needed.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" "${install[@]}" || die "could not install ${missing[*]}"
}

# install_node_modules [FOLDER]: the packages of its package-lock.json, in its node_modules/.
# shellcheck disable=SC2120
install_node_modules() {
  install_packages node npm
  local folder=${1:-$root}
  local installed=$folder/node_modules/.installed-lock
  cmp -s "$folder/package-lock.json" "$installed" && return 0
  say "installing the npm packages"
  (cd "$folder" && quietly npm ci --no-audit --no-fund --ignore-scripts) || die "could not install the npm packages"
  cp "$folder/package-lock.json" "$installed"
}

# use_node MAJOR: puts a Node of that version or newer first on PATH.
use_node() {
  local version folder=$root/build/node$1
  version=$(node -p 'parseInt(process.versions.node)' 2>/dev/null) || version=0
  ((version < $1)) || return 0
  if [[ ! -x $folder/bin/node ]]; then
    command -v micromamba >/dev/null || die "this needs Node $1 or newer on PATH, or micromamba to install it with"
    say "installing Node $1 in $folder"
    quietly micromamba create -y -p "$folder" -c conda-forge "nodejs=$1" || die "could not install Node $1"
  fi
  PATH=$folder/bin:$PATH
}

folder_of_preset() {
  case $1 in
    release | dev) printf '%s\n' "$root/build" ;;
    *) printf '%s\n' "$root/build/$1" ;;
  esac
}

# A build folder holds absolute paths, so it is of no use once the project has moved.
is_configured_here() {
  [[ -f $1/build.ninja ]] && grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$1/CMakeCache.txt"
}

# configure PRESET
configure() {
  local fresh=()
  is_configured_here "$(folder_of_preset "$1")" || fresh=(--fresh)
  (cd "$root" && quietly cmake --preset "$1" "${fresh[@]}") || die "could not configure the $1 build"
}

# wants_robot WORDS: whether troupe's arguments, in lower case and between spaces, may lead it to a robot's SDK.
wants_robot() {
  [[ $1 =~ \ --on[\ =](vector|unlocked) ]] ||
    [[ $1 =~ ^\ (devices|studio)\  && -f ${HOME:-}/.anki_vector/sdk_config.ini ]]
}

# look_for LIBRARY...: has the next build look again for these optional ones, if the last went without.
look_for() {
  local library cache=$root/build/CMakeCache.txt
  for library in "$@"; do
    grep -qsxF "TROUPE_${library}_FOUND:INTERNAL=1" "$cache" || touch -c "$cache"
  done
}

# build PRESET [TARGET...]: silent if there is nothing to do. Two builds in one folder take turns.
build() {
  local preset=$1 folder
  folder=$(folder_of_preset "$preset")
  shift
  mkdir -p "$folder"
  (
    flock 9
    # The dev preset adds to the release preset's folder, so ./run can use that as it finds it. A whole build takes
    # in any change of the environment.
    if [[ $preset == dev || $# == 0 ]] || ! is_configured_here "$folder"; then
      say "preparing the $preset build"
      configure "$preset"
    fi
    ninja -C "$folder" "$@" </dev/null 2>&1 |
      sed -u -E '/^ninja: (Entering directory|no work to do)|Re-checking globbed directories/d' >&2
    ((PIPESTATUS[0] == 0)) || die "the $preset build failed"
  ) 9>"$folder/.lock"
}

# when_stale NAME WHAT FUNCTION SOURCE...: calls FUNCTION in the project's root to make build/NAME, unless that is newer
# than every SOURCE.
when_stale() {
  local name=$1 what=$2 make=$3
  shift 3
  mkdir -p "$root/build"
  (
    cd "$root" || exit
    flock 9
    if [[ -d build/$name && -f build/$name.stamp ]]; then
      [[ -n $(find "$@" -newer "build/$name.stamp" -print -quit) ]] || exit 0
    fi
    say "building $what"
    rm -f "build/$name.stamp"
    touch "build/$name.begun" # What is changed from now on is newer.
    quietly "$make" "$name" || die "$what could not be built"
    mv "build/$name.begun" "build/$name.stamp"
  ) 9>"$root/build/.$name-lock"
}

bundle_app() {
  node_modules/.bin/vite build "apps/$1"
}

compile_package() {
  rm -rf "build/$1"
  # A bundler copies a worklet without following its imports, so that must be one file.
  node_modules/.bin/tsc -p "bindings/$1" &&
    node_modules/.bin/esbuild "build/$1/worklet/worklet.js" --bundle --format=esm --outdir="build/$1/assets" &&
    cp "bindings/$1"/{package.json,README.md} LICENSE "build/$1/"
}

# The studio's page, in build/studio.
build_page() {
  install_packages build wasm
  install_node_modules
  build wasm studio_wasm
  when_stale studio "the studio's page" bundle_app \
    apps/studio bindings/js examples package-lock.json build/wasm/studio.{mjs,wasm}
}

# A world's stage and inspector, in build/world.
build_world_pages() {
  install_packages build wasm
  install_node_modules
  build wasm viewer_wasm
  when_stale world "the world's pages" bundle_app \
    apps/world apps/studio bindings/js package-lock.json build/wasm/viewer.{mjs,wasm}
}

# The npm package's scripts, in build/js. They are all that a world's client needs.
build_js_scripts() {
  install_node_modules
  when_stale js "the npm package's scripts" compile_package bindings/js package-lock.json
}

# The whole npm package, in build/js.
build_js_package() {
  install_packages build wasm
  build wasm voice_wasm avatar_wasm troupe_wasm
  build_js_scripts
  install -C -m 644 "$root"/build/wasm/{voice,avatar,troupe}.wasm "$root/build/js/assets/"
}

# run_tests PRESET [CTEST-OPTION...]
run_tests() {
  local folder
  folder=$(folder_of_preset "$1")
  shift
  ctest --test-dir "$folder" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 600 "$@" || return
  # CTest counts a program as passed though tests inside it were skipped.
  sed -n '/: Skipped$/{N;s/: Skipped\n/: /;s/^/skipped: /p}' "$folder/Testing/Temporary/LastTest.log"
}
