#!/usr/bin/env bash
# From a git URL, the manual's example runs. The built package, with its vignette, passes R's check.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"
needs R
Rscript -e 'find.package(c("ggplot2", "jsonlite", "knitr", "markdown", "processx", "remotes", "testthat"))' \
  >/dev/null || skip "R lacks a package"
# R's tools would ask CRAN what it holds.
mkdir -p "$scratch/cran/src/contrib" && touch "$scratch/cran/src/contrib/PACKAGES"
echo "options(repos = c(CRAN = 'file://$scratch/cran'))" >"$scratch/profile.R"
export R_PROFILE_USER=$scratch/profile.R

mkdir from_git
Rscript -e "remotes::install_git('file://$repository', subdir = 'apps/R', lib = 'from_git', dependencies = FALSE, quiet = TRUE)"
example r | R_LIBS=$PWD/from_git Rscript -
test -s network.png

R CMD build "$repository/apps/R"
# Building has just run the vignette.
R CMD check --no-manual --no-vignettes sigweave_*.tar.gz || cat sigweave.Rcheck/tests/*.fail
grep -x 'Status: OK' sigweave.Rcheck/00check.log
grep 'FAIL 0 | WARN 0 | SKIP 0' sigweave.Rcheck/tests/testthat.Rout
grep -c '<img' sigweave.Rcheck/sigweave/doc/sigweave.html | grep -x 4
