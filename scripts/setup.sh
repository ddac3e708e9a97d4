#!/usr/bin/env bash
# Installs what is missing, then builds in build/.
#   scripts/setup.sh        the program
#   scripts/setup.sh test   the tests too
#   scripts/setup.sh ci     the same with warnings as errors, and every optional tool
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-build} in
  build) purposes='build' options=() target=sigweave ;;
  test) purposes='build|test' options=(-DSIGWEAVE_TESTS=ON) target=all ;;
  ci) purposes='build|test|ci' options=(-DSIGWEAVE_TESTS=ON -DSIGWEAVE_WERROR=ON) target=all ;;
  *) echo "usage: $0 [build|test|ci]" >&2 && exit 2 ;;
esac

# Debian 12's own compiler and CMake are too old, so apt cannot help with these.
require_toolchain() {
  local compiler=${CXX:-c++} gcc cmake
  gcc=$($compiler -dumpfullversion 2>/dev/null) || gcc=none
  cmake=$(cmake --version 2>/dev/null | sed -n '1s/.* //p') || cmake=none
  if ! at_least 16 "$gcc" || ! at_least 4.4 "$cmake"; then
    echo "sigweave needs GCC 16 and CMake 4.4, and found GCC $gcc ($compiler) and CMake $cmake." >&2
    echo "docs/install.md says how to install both without root." >&2
    exit 1
  fi
}

at_least() { [[ $2 != none ]] && printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet; }

missing_packages() {
  local package purpose
  while read -r package purpose; do
    [[ $package != \#* && $purpose =~ ^($purposes)$ ]] || continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      echo "$package"
  done <packages.txt
}

# On a cluster the libraries come from modules, of which dpkg knows nothing.
cmake_finds_everything() (
  trial=$(mktemp -d)
  trap 'rm -rf "$trial"' EXIT
  command -v mpirun && command -v dot && cmake -S . -B "$trial" "${options[@]}"
) &>/dev/null

install_packages() {
  local as_root=(env)
  ((EUID == 0)) || as_root=(sudo env)
  echo "Installing $*" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

require_toolchain
if command -v apt-get >/dev/null; then
  mapfile -t missing < <(missing_packages)
  if ((${#missing[@]} > 0)) && { [[ ${1:-} == ci ]] || ! cmake_finds_everything; }; then
    install_packages "${missing[@]}"
  fi
fi

cores=$(nproc)
cmake -S . -B build --log-level=NOTICE "${options[@]}"
cmake --build build --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$((cores < 8 ? cores : 8))}"
