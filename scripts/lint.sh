#!/usr/bin/env bash
# Checks the format of all the code, and lints it. Needs `scripts/setup.sh ci`.
set -euo pipefail
cd "$(dirname "$0")/.."

# each_file PATTERN COMMAND... runs the command on the project's files of that name.
each_file() {
  find . -path './build*' -prune -o -name "$1" -print0 | xargs -0 -r "${@:2}"
}

each_file '*.[ch]pp' clang-format-22 --dry-run --Werror
each_file '*.sh' shellcheck --external-sources .ci/run
each_file '*.py' flake8 --max-line-length 100
each_file '*.py' mypy --strict --ignore-missing-imports --cache-dir build/mypy
Rscript -e 'pkgload::load_all("apps/R", quiet = TRUE); quit(status = length(print(lintr::lint_package("apps/R"))) > 0)'
# Every unit that the build compiles, against the standard library of its compiler.
run-clang-tidy-22 -quiet -p build -hide-progress -extra-arg=-Wno-unknown-warning-option \
  -extra-arg="--gcc-install-dir=$(dirname "$("${CXX:-c++}" -print-libgcc-file-name)")" \
  2> >(grep -v ' generated\.$' >&2)
