#!/bin/sh
# Fuzzes the file readers under the address and undefined-behaviour sanitisers. Needs Clang.
# usage: tests/fuzz/run.sh [SECONDS] [FOLDER]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=${2:-$root/build-fuzz}
mkdir -p "$folder/corpus"
cd "$folder"

"${CXX:-clang++-22}" -std=c++23 --gcc-install-dir="$(dirname "$(g++ -print-libgcc-file-name)")" \
  -g -O1 -D_GLIBCXX_ASSERTIONS -I"$root/lib" \
  -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  "$root/tests/fuzz/readers_fuzzer.cpp" "$root"/lib/data/*.cpp "$root/lib/base/statistics.cpp" \
  -lfmt -lutf8proc -o fuzzer

# Each line of seeds.txt is one starting input, with \n and \t written out.
number=0
while read -r seed; do
  number=$((number + 1))
  printf '%b' "$seed" >"corpus/seed-$number"
done <"$root/tests/fuzz/seeds.txt"

exec ./fuzzer corpus -max_total_time="${1:-600}" -max_len=1024 -timeout=5
