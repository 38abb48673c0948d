# shellcheck shell=bash
# What the install tests share. Each gets the build folder, and works in a scratch folder.
set -euo pipefail
build=$1
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
project=$(cd "$here/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export build

# use_program COMMAND: the main job, with and without a window, from a folder that holds nothing of hitlens.
use_program() {
  cp "$project"/assets/sprites/{brick,rock}.png .
  echo '{"sprites": [{"asset": "brick.png"}, {"asset": "rock.png", "x": 4, "y": 4}]}' >mine.json
  "$1" report mine.json | grep 'brick x rock: HIT'

  # With no arguments the window must find the demo scene by itself.
  # shellcheck disable=SC2016
  XDG_DATA_HOME=$scratch/data "$project/scripts/with-display" bash -c '
    "$0" & trap "kill $!" EXIT
    timeout 60 xdotool search --sync --name "^demo.json - hitlens$"' "$1"
}

# use_library FOLDER [CMAKE_OPTION...]
use_library() {
  cmake -S "$here/consumer" -B "$1" -G Ninja "${@:2}" >/dev/null
  cmake --build "$1" >/dev/null
  "$1/consumer"
}
