#!/usr/bin/env bash
# From a git URL, the manual's example runs. From a wheel, so do the tests and the notebook.
# shellcheck source=tests/packages/common.sh
source "$(dirname "$0")/common.sh"
python=${2:-python3}
"$python" -c 'import ipykernel, matplotlib, nbclient, networkx, pandas, pip, pytest, wheel' ||
  skip "Python lacks a package"
export MPLBACKEND=agg IPYTHONDIR=$scratch/ipython
pip() { "$python" -m pip "$1" --quiet --no-index --no-deps --no-build-isolation --no-cache-dir "${@:2}"; }

pip install --target from_git "git+file://$repository#subdirectory=apps/python"
example python | PYTHONPATH=$PWD/from_git "$python"
test -s network.png

pip wheel "$repository/apps/python"
pip install --target from_wheel sigweave-*.whl
export PYTHONPATH=$PWD/from_wheel
test -f from_wheel/sigweave/py.typed
"$python" -m pytest --quiet --tb=short "$repository/apps/python/tests"

env -u MPLBACKEND "$python" - "$source_dir/examples/notebook.ipynb" <<'END'
import sys, nbclient, nbformat
notebook = nbclient.execute(nbformat.read(sys.argv[1], 4))
shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
assert sum("image/png" in data for data in shown) == 4, "each plot shows once"
assert any("SELDOM, 20 members" in data.get("text/plain", "") for data in shown), "a run shows its summary"
END
