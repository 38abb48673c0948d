# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this file use its variables.
# What the scripts share: the package lists, installing and building. Messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache_folder=${XDG_CACHE_HOME:-$HOME/.cache}/hitlens

app_packages=(
  g++ cmake ninja-build pkg-config libsdl2-dev libsdl2-image-dev libimgui-dev libstb-dev nlohmann-json3-dev
  libcli11-dev libfmt-dev libpng-dev libgif-dev libwebp-dev libfontconfig-dev libgl-dev libgl1-mesa-dri
  libgeos-dev libpugixml-dev zlib1g-dev libutfcpp-dev libutf8proc-dev libyaml-cpp-dev libsimdjson-dev
  libzstd-dev libjxl-dev libtiff-dev libkainjow-mustache-dev fonts-inter fonts-dejavu-core
)
test_packages=(libgtest-dev libgmock-dev xvfb xdotool imagemagick libbenchmark-dev python3-pygame libpython3.11
  chromium python3-jsonschema time libbox2d-dev godot3-server godot3-runner tiled locales git dpkg-dev file
  desktop-file-utils love python-pygame-doc python3-pgzero)
windows_packages=(cmake ninja-build pkg-config dpkg-dev g++-mingw-w64-x86-64-posix libutfcpp-dev zip fonts-inter
  libkainjow-mustache-dev fonts-dejavu-core)
wine_packages=(wine64 wine unzip icoutils xvfb xdotool imagemagick)
arm64_packages=(cmake ninja-build g++-aarch64-linux-gnu qemu-user googletest)
sanitizer_packages=(clang libclang-rt-dev lld)
linter_packages=(git shellcheck flake8 mypy python3-pygame lua-check)
# clang-tidy 22 does not search the system's headers, which takes Debian's default version most of its time.
tidy_packages=(clang-tidy-22 g++-mingw-w64-x86-64-posix)

sanitizer_flags='-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'

# Runs a command as root, or ends the script if it cannot.
as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "There is no sudo. As root, run: $*" >&2
    exit 2
  fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. You need the equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    sh -c 'apt-get update -qq && apt-get install -y -qq --no-install-recommends "$@"' sh "${missing[@]}" >&2
}

# configure FOLDER [CMAKE_OPTION...]: a new folder gets Ninja, and an old one keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/$1" --log-level=WARNING "${@:2}" >/dev/null
}

# build FOLDER [TARGET...]
build() {
  local targets=("${@:2}")
  CCACHE_BASEDIR=$root cmake --build "$root/$1" --parallel "$(nproc)" --target "${targets[@]:-all}" >&2
}

# Installs what the package.json in a folder of the project lists, unless that was done since it changed.
install_npm_packages() {
  local folder=$root/$1
  [[ $folder/node_modules/.installed -nt $folder/package.json ]] && return
  command -v npm >/dev/null || install_packages nodejs npm
  npm install --prefix "$folder" --no-package-lock --no-audit --no-fund >&2
  touch "$folder/node_modules/.installed"
}

# Installs pygame 2.6 and SDL 3, which Debian lacks, for the tests that use them. tests/common/pythons.cpp finds them.
install_new_pygame() {
  local folder=$cache_folder/pygame-2.6
  [[ ! -f $folder/.installed ]] && command -v micromamba >/dev/null || return 0
  echo "Installing pygame 2.6 into $folder" >&2
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge pygame=2.6 sdl3 >&2
  touch "$folder/.installed"
}

# download_from_debian SUITE FOLDER PACKAGE: puts a package of another suite, and all that it needs, in
# FOLDER/archives. apt gets a state of its own, in which nothing is installed, so the system is not touched.
download_from_debian() {
  local suite=$1 state=$2 mirror options
  # shellcheck disable=SC2016 # apt fills in the field.
  local find_mirror=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages')
  # apt knows whose a source is only once it has that source's lists, which a new machine may lack.
  [[ -n $("${find_mirror[@]}") ]] || as_root apt-get update -qq >&2
  mirror=$("${find_mirror[@]}" | sed -n 1p)
  [[ -n $mirror ]] || return 1
  mkdir -p "$state"/{lists,archives}/partial "$state/none"
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
  options=(-qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/none"
    -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state" -o APT::Default-Release=
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 -o Acquire::Languages=none)
  apt-get "${options[@]}" --error-on=any update >&2 &&
    apt-get "${options[@]}" install --yes --download-only --no-install-recommends "$3" >&2
}

# unpack_from_forky FOLDER SCRIPT PACKAGE PROGRAM: unpacks a package of Debian's suite forky into the cache. It needs a
# newer C library than the system's, so SCRIPT starts its PROGRAM through the loader that came with it.
unpack_from_forky() {
  local folder=$cache_folder/$1 script=$2 archive loader
  [[ ! -x $folder/$script ]] && command -v apt-get >/dev/null || return 0
  echo "Installing $3 into $folder" >&2
  rm -rf "$folder"
  if ! download_from_debian forky "$folder/apt" "$3"; then
    skipped "$3 could not be downloaded from a Debian mirror."
    return
  fi
  for archive in "$folder"/apt/archives/*.deb; do dpkg-deb --extract "$archive" "$folder/root"; done
  rm -rf "$folder/apt" "$folder"/root/usr/share/{doc,man,locale}
  ln -s root/usr/lib "$folder/lib" # Python looks for its modules beside the name that it was started by.
  loader=$(cd "$folder" && echo root/usr/lib/*-linux-*/ld-linux*.so.*)
  cat >"$folder/$script.new" <<END
#!/bin/sh
here=\${0%/*}
libraries=\$here/${loader%/*}
exec "\$here/$loader" --argv0 "\$0" --library-path "\$libraries:\$libraries/pulseaudio" "\$here/root/usr/bin/$4" "\$@"
END
  chmod +x "$folder/$script.new"
  "$folder/$script.new" --version >&2
  mv "$folder/$script.new" "$folder/$script"
}

install_godot4() { unpack_from_forky godot-4 godot godot godot; } # tests/common/godot.cpp finds it.

install_test_tools() {
  install_packages "${app_packages[@]}" "${test_packages[@]}"
  install_npm_packages tests/consumers
  install_new_pygame
  install_godot4
  unpack_from_forky newest-python python python3-pygame python3 # tests/common/pythons.cpp finds it.
}

# skipped REASON: says that something was not tested. In CI, which has all that the tests need, that is a failure.
skipped() {
  echo "Skipped: $1" >&2
  [[ ${CI:-} == true ]] || return 0
  echo "With CI=true, nothing may be skipped." >&2
  exit 1
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  local results=$root/$1/test-results.xml names
  rm -f "$results"
  # The time limit is for a test that hangs. The slowest, a first build from a clone, takes about four minutes.
  ctest --test-dir "$root/$1" --output-on-failure --no-tests=error --parallel "$(nproc)" --timeout 900 \
    --output-junit "$results" "${@:2}" || return
  # ctest passes a test that skipped itself or is disabled, and only its results file tells them apart.
  [[ -f $results ]] || return 0 # Options such as --show-only run nothing.
  names=$(sed -nE 's/^\s*<testcase name="([^"]*)".* status="(notrun|disabled)".*/\1/p' "$results" | paste -sd ' ')
  [[ -z $names ]] || skipped "$names"
}

build_with_tests() {
  install_test_tools
  configure build -DHITLENS_BUILD_APP=ON -DHITLENS_BUILD_TESTS=ON -DHITLENS_WERROR="${CI:-OFF}"
  build build "$@"
}
