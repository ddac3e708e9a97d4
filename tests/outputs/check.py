"""Runs one check of sigweave's outputs in a temporary folder. Exit status 77 is a skip.

usage: check.py CHECK SIGWEAVE
"""

import csv
import importlib.util
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from collections.abc import Callable, Iterable, Mapping
from typing import Any

TOP = pathlib.Path(__file__).resolve().parents[2]
EXAMPLE = TOP / "examples" / "kinase"
PROGRAM = pathlib.Path(sys.argv[2]).resolve()
# Stand-ins for the example's signals. The last two give the same SBML identifier.
ODD_NAMES = {"P2": "</svg><script>x</script>", "P4": '=β "1" &lt; \\N', "P5": "a/b", "P8": "a b"}
# Runs that cover each inhibitor form, both scales, pre-incubation and hidden states.
RUNS: list[list[Any]] = [
    ["--inhibitor-form", "production", "--pre-incubation", 20],
    ["--inhibitor-form", "activity", "--scale", "linear", "--dose", "L=L1,L2"],
    ["--inhibitor-form", "rate", "--inhibitor-strength", 0.8, "--target", "P3i=none"],
    ["--target", "P7i=P7,a/b"],  # which it raises
    ["--network", "hidden.sif", "--pre-incubation", 5]]


def require(found: object, what: str) -> None:
    if not found:
        print(f"skipped: this check needs {what}")
        sys.exit(77)


def output_of(*command: Any) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE,
                          encoding="utf-8").stdout


def sigweave(*words: Any) -> str:
    return output_of(PROGRAM, *words, "--quiet", "--overwrite")


def table(text: str, separator: str = "\t") -> list[dict[str, str]]:
    return list(csv.DictReader(text.splitlines(), delimiter=separator))


def train(*options: Any, members: int = 3) -> None:
    """Writes run.h5 from the example, under awkward names."""
    rows = list(csv.reader((EXAMPLE / "training.csv").read_text().splitlines()))
    rows[0] = [f"DV:{ODD_NAMES.get(h[3:], h[3:])}" if h[:3] == "DV:" else h for h in rows[0]]
    with open("data.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    edges = ["L2\t1\thidden", "hidden\t1\tP1", "P1\t1\tP6", "P6\t-1\thidden", "P1\t1\tand1",
             "L1\t-1\tand1", "and1\t1\tP7", "P7\t1\tP3",
             *(f"L1\t1\t{name}" for name in ODD_NAMES.values())]
    pathlib.Path("hidden.sif").write_text("\n".join(edges), encoding="utf-8")
    sigweave("seldom", "data.csv", "--members", members, "--out", "run.h5", *options)


def train_on_doses() -> str:
    """Writes run.h5 with dose curves, fades and a background. Returns a condition for it."""
    sigweave("simulate", "--proteins", 8, "--doses", 3, "--switch-off", 5, "--pre-incubation", 10,
             "--out", "bench")
    header, *rows = csv.reader(pathlib.Path("bench/training.csv").read_text().splitlines())
    lowest = sorted(float(row[-1]) for row in rows)[len(rows) // 10]
    with open("data.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *([*r[:-1], float(r[-1]) - lowest] for r in rows)])
    sigweave("seldom", "data.csv", "--pre-incubation", 10, "--members", 2, "--out", "run.h5")
    return ",".join(f"{h.split(':')[1]}=0.02" for h in header if h.endswith(("Stimuli", "tors")))


def check_simulator(simulate: Callable[[list[float]], Mapping[str, Iterable[float]]]) -> None:
    """Holds `predict` to a simulator of model.xml, which gives each y_ variable's course."""
    worst = 0.0
    for options in [None, *RUNS]:
        if options is None:
            condition = train_on_doses()
        else:
            train(*options)
            condition = "L1=0.5,L2,P6i,P3i,P7i=0.7,P1i=0.5"
        choice = ["--member", 1, "--condition", condition]
        sigweave("export", "run.h5", *choice, "--out", "model.xml")
        if options is None:
            text = pathlib.Path("model.xml").read_text(encoding="utf-8")
            assert 'id="affinity_' in text and 'id="f_' in text
        ours = table(sigweave("predict", "run.h5", "--raw", *choice, "--times", "0:2:60"), ",")
        theirs = simulate([float(row["DA:ALL"]) for row in ours])
        signals = [parameter for parameter in ElementTree.parse("model.xml").iter()
                   if parameter.get("id", "").startswith("y_")]
        assert len(signals) == 8
        for signal in signals:
            values = [float(row[f"DV:{signal.get('name')}"]) for row in ours]
            gap = max(abs(a - b) for a, b in zip(values, theirs[signal.attrib["id"]], strict=True))
            worst = max(worst, gap / max(values))
    print(f"largest difference, as a share of the signal's largest value: {worst:.1e}")
    assert worst < 1e-5


def check_sbml() -> None:
    require(importlib.util.find_spec("libsbml") and importlib.util.find_spec("scipy"),
            "libSBML and SciPy for Python")
    import sbml_rules
    check_simulator(lambda times: sbml_rules.integrate(sbml_rules.read("model.xml"), times))
    document = sbml_rules.read("model.xml")
    assert set(ODD_NAMES.values()) <= {s.getName() for s in document.getModel().getListOfSpecies()}


def check_myokit() -> None:
    require(importlib.util.find_spec("myokit"), "Myokit")
    import myokit.formats.sbml

    def simulate(times: list[float]) -> dict[str, Any]:
        simulation = myokit.Simulation(myokit.formats.sbml.SBMLImporter().model("model.xml"))
        simulation.set_tolerance(1e-11, 1e-11)
        log = simulation.run(times[-1] + 1, myokit.LOG_ALL, log_times=times)
        return {name.removeprefix("global."): course for name, course in log.items()}

    check_simulator(simulate)


def check_petab() -> None:
    """The rules of PEtab version 1's data format specification."""
    train(*RUNS[-1])
    sigweave("export", "run.h5", "--out", "problem")
    folder = pathlib.Path("problem")
    problem = (folder / "problem.yaml").read_text()
    named = set(re.findall(r"\w+\.(?:tsv|xml)", problem))
    assert "format_version: 1" in problem and named | {"problem.yaml"} == set(os.listdir(folder))
    conditions, observables, measurements, parameters = (
        table((folder / f"{name}.tsv").read_text(encoding="utf-8"))
        for name in ("conditions", "observables", "measurements", "parameters"))
    elements = list(ElementTree.parse(folder / "model.xml").iter())
    model = {element.get("id"): element for element in elements if element.get("id")}
    assigned = {e.get("variable") for e in elements if e.tag.endswith("assignmentRule")}

    def ids(rows: list[dict[str, str]], column: str) -> set[str]:
        names = {row[column] for row in rows}
        assert len(names) == len(rows) and all(re.fullmatch(r"[A-Za-z_]\w*", n) for n in names)
        return names

    overridden = set(conditions[0]) - {"conditionId", "conditionName"}
    assert overridden <= set(model) - assigned
    assert all(0 <= float(row[name]) <= 1 for row in conditions for name in overridden)
    assert not ids(observables, "observableId") & set(model)
    for row in observables:
        assert row["observableFormula"] in assigned and float(row["noiseFormula"]) > 0
        assert row["observableTransformation"] in ("lin", "log", "log10")
        assert row["noiseDistribution"] in ("normal", "laplace")
    assert {row["observableId"] for row in measurements} == ids(observables, "observableId")
    assert {row["simulationConditionId"] for row in measurements} == ids(conditions, "conditionId")
    assert {(float(row["time"]), float(row["measurement"])) for row in measurements} == {
        (float(row["DA:ALL"]), float(value))
        for row in table(pathlib.Path("data.csv").read_text(encoding="utf-8"), ",")
        for heading, value in row.items() if heading.startswith("DV:")}
    assert ids(parameters, "parameterId") <= set(model) - assigned - overridden
    for row in parameters:
        low, value, high = (float(row[c]) for c in ("lowerBound", "nominalValue", "upperBound"))
        assert low <= value <= high and value == float(model[row["parameterId"]].attrib["value"])
        assert row["parameterScale"] == "lin" or (row["parameterScale"] == "log10" and low > 0)
        assert row["estimate"] in ("0", "1")


def check_example(*command: Any) -> None:
    sigweave("seldom", EXAMPLE / "training.csv", "--members", 5, "--out", "run.h5")
    best, *edges = output_of(*command, "run.h5").splitlines()
    assert edges and set(edges) == {
        f"{row['source']}\t{row['target']}\t{float(row['frequency']):.2f}"
        for row in table(sigweave("network", "run.h5")) if float(row["frequency"]) > 0.5}
    sigweave("export", "run.h5", "--out", "best.xml")
    assert f'id="sigweave_member_{best.split()[-1]}"' in pathlib.Path("best.xml").read_text()


def check_python() -> None:
    require(importlib.util.find_spec("h5py"), "h5py")
    check_example(sys.executable, TOP / "examples/read_result.py")


def check_r() -> None:
    require(shutil.which("Rscript") and
            output_of("Rscript", "-e", "cat(system.file(package = 'rhdf5'))"), "R with rhdf5")
    check_example("Rscript", TOP / "examples/read_result.R")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        globals()[f"check_{sys.argv[1]}"]()
