#!/usr/bin/env bash
# Builds the project as other sites have it, beside the main build, and runs the tests that it bears
# on:  other_build.sh PROGRAM arm|mpich|parallel_hdf5
# shellcheck source=tests/sites/common.sh
source "$(dirname "$0")/common.sh"
build=$(realpath "$(dirname "$SIGWEAVE")/..")-$2

# build_with FOLDERS CMAKE_OPTION... builds the program and those folders' tests.
build_with() {
  read -ra folders <<<"$1"
  cmake -S "$source_dir" -B "$build" -DSIGWEAVE_WERROR=ON -DSIGWEAVE_TESTS=ON "${@:2}"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" \
    --target sigweave "${folders[@]/#/test_}"
}

run_tests() { ctest --test-dir "$build" --output-on-failure --no-tests=error -R "^($1)\$"; }
links() { grep -q "$1" <(ldd "$build/bin/sigweave") || fail "the build does not use $1"; }

# Unpacks the arm64 form of the libraries in packages.txt, with a package state of its own.
make_sysroot() {
  local state=$build/apt libraries package
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$state"
    -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
  mapfile -t libraries < <(awk '/-dev +build$/ && !/sundials|openmpi/ { print $1 }' "$source_dir/packages.txt")
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends -y "${libraries[@]}" catch2 libc6-dev \
    libopenmpi3 libsundials-{cvode6,nvecparallel-openmp6}
  # These two would bring compilers and PETSc along.
  (cd "$state/archives" && "${apt[@]}" download libopenmpi-dev libsundials-dev)
  for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$1"; done
  find "$1" -type l -lname '/*' -printf '%p\0%l\0' | while read -rd '' link && read -rd '' target; do
    ln -sfn "$1$target" "$link"
  done
  touch "$1/complete"
}

case $2 in
  parallel_hdf5)
    needs h5pcc
    build_with 'store commands' -DHDF5_PREFER_PARALLEL=ON
    links libhdf5_openmpi
    run_tests 'store|commands'
    ;;
  mpich)
    needs mpicxx.mpich mpiexec.mpich
    build_with 'cluster commands' -DMPI_EXECUTABLE_SUFFIX=.mpich
    links libmpich
    run_tests 'cluster|commands'
    ;;
  arm)
    needs aarch64-conda-linux-gnu-g++ qemu-aarch64 apt-get
    export SIGWEAVE_SYSROOT=$build/sysroot
    [[ -e $SIGWEAVE_SYSROOT/complete ]] || make_sysroot "$SIGWEAVE_SYSROOT"
    build_with 'ode pbtn' --toolchain "$source_dir/cmake/aarch64-linux-gnu.cmake" \
      -DCMAKE_CXX_FLAGS_RELEASE=-O1
    run_tests ode
    emulator=(qemu-aarch64 -L "$SIGWEAVE_SYSROOT")
    # The sampler's other tests are too long for an emulator.
    "${emulator[@]}" "$build/bin/test_pbtn" '[kernel]' | grep 'All tests passed'
    enter_scratch
    "${emulator[@]}" "$build/bin/sigweave" seldom data.csv --members 1 --out arm.h5 2>&1 | tee arm.log
    grep -q 'SIMD target NEON' arm.log
    "$SIGWEAVE" network arm.h5 >/dev/null
    ;;
  *) fail "no build is called $2" ;;
esac
