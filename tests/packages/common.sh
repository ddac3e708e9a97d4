# shellcheck shell=bash
# Leaves the program on the PATH alone, and a git repository of the packages in $repository.
# shellcheck source=tests/sites/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../sites/common.sh"
needs git
enter_scratch

PATH=$(dirname "$SIGWEAVE"):$PATH
unset SIGWEAVE OMPI_ALLOW_RUN_AS_ROOT OMPI_ALLOW_RUN_AS_ROOT_CONFIRM
export OMP_NUM_THREADS=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader

repository=$scratch/repository
git init --quiet "$repository"
cp -r "$source_dir/apps" "$repository"
git -C "$repository" add apps
git -C "$repository" -c user.name=test -c user.email=test commit --quiet --message Packages

# example LANGUAGE prints the manual's first example in it.
example() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`$1/d;/^\`\`\`/q;p}" "$source_dir/docs/packages.md"; }
