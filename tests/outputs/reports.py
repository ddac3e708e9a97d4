"""Holds one kind of report, open in Chromium, to what its reader needs. Exit status 77 is a skip.

usage: reports.py CHECK SIGWEAVE
With SIGWEAVE_KEEP=FOLDER, it leaves the pages and their screenshots there.
"""

import csv
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Any

from check import EXAMPLE, ODD_NAMES, PROGRAM, TOP, require, sigweave, table, train
from open_in_browser import Browser, open_browser

KEEP = os.environ.get("SIGWEAVE_KEEP")


class Report:
    """A report that has opened without a fault on a phone, and is open on a desktop."""

    def __init__(self, browser: Browser, run: str, *options: Any) -> None:
        self.browser = browser
        self.path = Path(run).with_suffix(".html")
        sigweave("report", run, *options, "--out", self.path)
        assert self.path.stat().st_size < 15e6
        faults = browser.check(str(self.path), screenshots=bool(KEEP))
        assert not faults, "\n".join(faults)

    def each(self, selector: str, script: str) -> list[Any]:
        """Runs a script on each `part` that matches and is in view."""
        return list(self.browser.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".filter(part => part.getClientRects().length > 0).map(part => {script})"))

    def text(self, selector: str) -> str:
        return "\n".join(self.each(selector, "part.innerText ?? part.textContent"))

    def rows(self, selector: str) -> list[dict[str, str]]:
        return self.each(f"{selector} tbody tr", """Object.fromEntries([...part.cells].map(
            cell => [part.closest('table').rows[0].cells[cell.cellIndex].textContent,
                     cell.textContent]))""")

    def all_rows(self, selector: str) -> list[dict[str, str]]:
        self.each(f"{selector} .table > button", "part.click()")
        return self.rows(selector)

    def choose(self, section: str, name: str) -> None:
        self.each(f"{section} select", f"""(part.selectedIndex = [...part.options].findIndex(
            option => option.textContent === {json.dumps(name)}), part.onchange())""")

    def verdict(self, question: str) -> tuple[str, str]:
        """Its rating and its text."""
        found, = (text for text in self.each(".verdict", "part.innerText") if question in text)
        return found.split()[0], found

    def saved(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.browser.evaluate(f"savedFigure({json.dumps(name)})"))

    def paste_steps(self) -> None:
        """Each weak verdict has a command, which runs in a shell as it stands."""
        commands = self.each(".verdict code", "part.textContent")
        assert len(commands) == len(self.each(".verdict span:not(.good)", "0")) > 0
        for command in dict.fromkeys(commands):
            self.paste(command)

    @staticmethod
    def paste(command: str) -> None:
        done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False,
                              env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.defpath}"})
        assert done.returncode == 0, (command, done.stderr)


def words(figure: ElementTree.Element) -> list[str]:
    return [text.text or "" for text in figure.iterfind(".//{*}text")]


def pairs(rows: list[dict[str, str]], **cells: str) -> set[tuple[str, str]]:
    """Of the rows that have these cells."""
    return {(row.get("Source") or row["source"], row.get("Target") or row["target"])
            for row in rows if cells.items() <= row.items()}


def write_csv(name: str, rows: list[list[Any]]) -> None:
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def example_rows() -> list[list[str]]:
    return list(csv.reader((EXAMPLE / "training.csv").read_text().splitlines()))


def edges_of(run: str) -> list[dict[str, str]]:
    sigweave("network", run, "--out", "edges.tsv")
    return [{name: cell.removeprefix("'") for name, cell in row.items()}
            for row in table(Path("edges.tsv").read_text(encoding="utf-8"))]


def check_edge_table(report: Report, edges: list[dict[str, str]]) -> None:
    rows = report.all_rows("#network")
    chance = {(edge["source"], edge["target"]): float(edge["probability"]) for edge in edges}
    for row in rows:
        probability = chance[row["Source"], row["Target"]]
        assert abs(float(row["Probability"].strip("<>%")) - 100 * probability) <= 1
        assert row["Status"].startswith("called") == (probability >= 0.5)
    assert pairs(rows) >= {pair for pair, probability in chance.items() if probability >= 0.2}
    called = [probability for probability in chance.values() if probability >= 0.5]
    assert f"Expect {1 - sum(called) / len(called):.0%} of" in report.text("#summary")
    for falling in (True, False):
        report.each("#network th", "part.textContent.startsWith('Size') && part.click()")
        cells = [row["Size (95% of members)"].split()[0] for row in report.rows("#network")]
        sizes = [float(cell) for cell in cells if cell != "n/a"]
        assert sizes == sorted(sizes, reverse=falling) and len(sizes) > 5
    report.each("#network input", "(part.value = 'p1 ACTIVATES', part.oninput())")
    kept = pairs(report.rows("#network"))
    assert kept and kept == {pair for pair in pairs(rows, Effect="activates") if "P1" in pair}


def check_signal(report: Report, edges: list[dict[str, str]]) -> None:
    report.each("#network .node",
                "part.querySelector('text').textContent === 'P1' && part.onclick()")
    near = [edge for edge in edges if "P1" in (edge["source"], edge["target"])
            and float(edge["probability"]) >= 0.2 and float(edge["frequency"]) > 0]
    assert pairs(report.rows("#signals")) >= pairs(near) >= {("L2", "P1"), ("P1", "P6")}
    assert re.search(r"L2 moves it most: up [\d.]+-fold", report.text("#signals p"))
    headings = report.text("#signals [font-weight] text").splitlines()
    assert headings == ["P1", "L1", "L2", "L1 + L2"]
    # The last row has one set of stimuli: alone, and then each drug with its control.
    tiles = report.each("#signals .picture > div:last-child > svg", """[
        part.lastChild.textContent, !!part.querySelector(':scope > path[stroke-dasharray]')]""")
    assert tiles[0][0] == "stimulus alone" and tiles[1:] == [[f"P{p}i", True] for p in (6, 7, 3)]
    plots = [words(tile) for tile in report.saved("fit-P1") if "time (min), √ scale" in words(tile)]
    assert len(plots) == 12
    for plot in plots:
        assert "a.u., log scale" in plot and {"0", "60"} <= set(plot)
        assert sum(bool(re.fullmatch(r"[\d.]+", word)) for word in plot) >= 6


def check_seldom(browser: Browser) -> None:
    """Awkward names, a prior, a known network, a validation, a test set and predictions."""
    Path("prior.sif").write_text("P1\t1\tP6\nP6\t1\tP7\nP3\t1\tP1\n")
    train("--prior", "prior.sif", members=12)
    # The example has P1 -> P6 and L2 -> P1, and nothing from L1 to P7.
    Path("known.sif").write_text("L2\t1\tP1\nP6\t1\tP1\nP1\t-1\tP7\nL1\t1\tP7\n")
    sigweave("validate", "data.csv", "--members", 2, "--out", "validation.tsv")
    report = Report(browser, "run.h5", "--truth", "known.sif", "--test", "data.csv", "--condition",
                    "L1,P1i", "--validation", "validation.tsv", "--time-unit", "min",
                    "--signal-unit", "a.u.")
    edges = edges_of("run.h5")
    summary = report.text("#summary")
    assert "A member is one model" in summary and "A prior of 3 edges was used" in summary
    assert "The data support" not in summary
    assert pairs(report.all_rows("#network"), **{"In prior": "yes"}) == pairs(edges, in_prior="1")
    for figure, key in [("network", {"activates", "in the prior", "measured", "treatment"}),
                        ("edges", {"source", "target", "inhibits"})]:
        assert key | set(ODD_NAMES.values()) <= set(words(report.saved(figure)))
    check_edge_table(report, edges)
    check_signal(report, edges)

    mistakes = report.all_rows("#knownnetwork")
    assert pairs(mistakes, Outcome="missed") == {("P6", "P1"), ("L1", "P7")}
    assert pairs(mistakes, Outcome="wrong way round") == {("P1", "P6"), ("P7", "P1")}
    assert pairs(mistakes, Outcome="wrong sign") == {("P1", "P7")}
    assert ("L1", ODD_NAMES["P4"]) in pairs(mistakes, Outcome="wrong")
    assert ("L2", "P1") not in pairs(mistakes)
    assert {"wrong", "missed", "right"} <= set(words(report.saved("against-known")))
    auroc = float(table(sigweave("score", "run.h5", "known.sif"))[0]["value"])
    assert f"AUROC {auroc:.2f}" in summary

    pooled = table(Path("validation.tsv").read_text(encoding="utf-8"))[0]
    assert f"is {float(pooled['ratio_to_best']):.0%} of" in report.verdict("predict what it")[1]
    own = report.rows("#validation")[0]
    logged = re.search(r"experiments: beats.* ([\d.]+) against ([\d.]+)", subprocess.check_output(
        [PROGRAM, "summary", "run.h5"], text=True))
    assert logged and own["Model"] == logged[1] and logged[2] in own.values()
    assert {"model", "plain mean", "control"} <= set(words(report.saved("own-check")))
    assert "L1 + P1i" in report.text("#predictions text")


def check_faults_are_found(report: Report) -> None:
    Path("bad.html").write_text(report.path.read_text(encoding="utf-8") + """<img src="a.png">
        <script>fail()</script><style>nav { position: sticky; height: 200px }
        #members figure:first-of-type .picture > :first-child svg { width: 20px }</style>""")
    faults = "\n".join(report.browser.check("bad.html"))
    assert faults.count("console") == 4 and "tiny text" in faults and "menu covers" in faults


def check_poor(browser: Browser) -> None:
    """Noise, and the least data that there can be."""
    header, *rows = example_rows()
    noise = random.Random(1)
    write_csv("noise.csv", [header, *(row[:7] + [noise.lognormvariate(3, 0.3) for _ in row[7:]]
                                      for row in rows)])
    run = "it's $(noise).h5"
    sigweave("seldom", "noise.csv", "--members", 1, "--out", run)
    report = Report(browser, run)
    assert report.text(".bottom-line").startswith("This run found no network")
    assert report.verdict("fit the data")[0] == report.verdict("enough members")[0] == "poor"
    report.paste_steps()
    assert "100 members" in Report(browser, run).text("header")
    Path("tiny.csv").write_text("DA:ALL,DV:A,DV:B,DV:C\n0,1,NA,-2\n5,1,NA,0\n")
    sigweave("seldom", "tiny.csv", "--members", 1, "--out", "tiny.h5")
    tiny = Report(browser, "tiny.h5")
    tiny.paste_steps()
    check_faults_are_found(tiny)
    sigweave("seldom", EXAMPLE / "training.csv", "--protocol", "paper", "--evaluations", 60,
             "--members", 2, "--out", "paper.h5")
    assert Report(browser, "paper.h5").verdict("predict new")[0] == "untested"


def check_doses(browser: Browser) -> None:
    """A drug that halves AKT at a dose of 1, read at one time; and one slip of the pipette."""
    noise = random.Random(2)
    rows: list[list[Any]] = [["TR:EGF", "TR:MK:Inhibitors", "DA:ALL", "DV:AKT_pS473", "DV:ERK",
                              "DV:AKT_pT308"]]
    for egf, dose in [(0, 0), *((1, dose) for dose in (0, 0.01, 0.1, 1, 10, 100))]:
        for time in (0, 30):
            akt = 10 + egf * time * 3 / (1 + dose)
            rows += [[egf, dose, time, *(level * noise.lognormvariate(0, 0.04)
                                         for level in (akt, 10 + egf * time, 2 * akt))]
                     for _ in range(4)]
    rows[-1][3] = 777
    write_csv("doses.csv", rows)
    sigweave("seldom", "doses.csv", "--target", "MK=AKT", "--scale", "linear", "--members", 6,
             "--out", "doses.h5")
    report = Report(browser, "doses.h5", "--dose-unit", "µM")
    assert {"Signal": "AKT_pS473", "Condition": "EGF + MK=100", "Time": "30",
            "Reading": "777"} in report.rows("#fit")
    curves = report.saved("doses-AKT_pS473")
    assert {"MK with EGF, time 30 ", "dose (µM), log scale",
            "discounted outlier"} <= set(words(curves))
    line = next(path for path in curves[-1].iterfind("{*}path") if path.get("stroke") == "#0072B2")
    falls = [float(step.split()[1]) for step in line.attrib["d"].split("l")[1:]]
    # In pixels. A dose of 1 is the middle of the axis.
    assert sum(falls) > 60 and 0.4 < sum(falls[:len(falls) // 2]) / sum(falls) < 0.6
    assert {"AKT", "sites of one protein"} <= set(words(report.saved("network")))
    for figure in ("edges", "fit"):
        names = [word for word in words(report.saved(figure)) if word.startswith(("AKT", "ERK"))]
        assert "ERK" in (names[0], names[2])


def check_given(browser: Browser) -> None:
    """The example's network with one sign turned, and two edges that no experiment reaches."""
    turned = (EXAMPLE / "truth.sif").read_text().replace("P6\t1\tP5", "P6\t-1\tP5")
    Path("given.sif").write_text(turned + "WNT\t1\tP2\nP8\t1\tMYC\n")
    sigweave("seldom", EXAMPLE / "training.csv", "--network", "given.sif", "--members", 4,
             "--out", "given.h5")
    report = Report(browser, "given.h5")
    rows = report.all_rows("#network")
    assert pairs(rows, Status="contradicted") == {("P6", "P5")}
    assert pairs(rows, Status="never exercised") == {("WNT", "P2"), ("P8", "MYC")}
    assert pairs(rows, Status="supported") >= {("L1", "P4"), ("L2", "P1"), ("P1", "P6")}
    assert "Contradicted: 1 (P6 inhibits P5)" in report.verdict("given network")[1]
    assert {"contradicted", "never exercised"} <= set(words(report.saved("given-network")))


def check_crowded(browser: Browser) -> None:
    """Over 120 edges, among long names."""
    sigweave("simulate", "--proteins", 130, "--out", "bench")
    data = Path("bench/training.csv").read_text()
    Path("long.csv").write_text(re.sub(r"\bP(\d+)(?=i?\b)", r"GSK3-alpha-beta\1_pS21_S9", data))
    sigweave("seldom", "long.csv", "--members", 2, "--protocol", "paper", "--evaluations", 2,
             "--no-reduce", "--out", "crowded.h5")
    report = Report(browser, "crowded.h5")
    assert len(report.each("#network .edge", "0")) == 120
    called = re.search(r"first 120 of (\d+) edges", report.text("#network figcaption"))
    assert called and len(pairs(report.all_rows("#network"), Status="called")) == int(called[1])


def check_pbtn(browser: Browser) -> None:
    """A run that is far from converged, with a prior."""
    train(members=1)
    Path("prior.sif").write_text(f"P1\t1\tP6\n{ODD_NAMES['P8']}\t-1\tP7\n")
    sigweave("pbtn", "data.csv", "--prior", "prior.sif", "--generations", 60, "--warm-up", 20,
             "--out", "pbtn.h5")
    report = Report(browser, "pbtn.h5")
    rating, text = report.verdict("converge")
    assert rating == "poor" and "Not after 60 generations" in text and "resume pbtn.h5" in text
    assert report.text(".bottom-line").startswith("Do not rely on this result yet: the sampler")
    rows, edges = report.all_rows("#network"), edges_of("pbtn.h5")
    assert pairs(rows, **{"In prior": "yes"}) == {("P1", "P6"), (ODD_NAMES["P8"], "P7")}
    unknown = pairs(edges, unknown="1")
    assert unknown and unknown == pairs(rows, Effect="?")
    assert words(report.saved("edges")).count("?") == len(unknown)
    certain = pairs([edge for edge in edges if float(edge["frequency"]) >= 0.8]) - unknown
    assert certain and certain == pairs(rows, Status="certain") and pairs(rows, Status="unlikely")
    rating, text = report.verdict("settle")
    assert rating != "good"
    assert f"{len(certain)} certain" in text and f"{len(unknown)} unknown" in text


def check_panel(browser: Browser) -> None:
    """Seventy lines, one with an awkward name and one that is noise."""
    sigweave("simulate", "--lines", 70, "--proteins", 8, "--rewired", 2, "--inhibitors-a-line", 2,
             "--inhibitors", 3, "--test-inhibitors", 1, "--replicates", 2, "--out", "bench")
    header, *rows = csv.reader(Path("bench/training.csv").read_text().splitlines())
    odd, noise = "-it's <b>$x</b>", random.Random(3)
    for row in rows:
        if row[0] == "C2":
            row[-8:] = [str(noise.lognormvariate(4, 1)) for _ in range(8)]
        row[0] = odd if row[0] == "C1" else row[0]
    write_csv("lines.csv", [header, *rows])
    sigweave("seldom", "lines.csv", "--panel", "--members", 4, "--out", "panel.h5")
    report = Report(browser, "panel.h5", "--lower", "P2")
    assert report.path.stat().st_size < 1e6 and "70 cell lines" in report.text("h1")

    compared = table(sigweave("compare", "panel.h5"))
    differing = pairs(compared, differs="yes")
    marked = pairs(report.all_rows("#network"), **{"Between lines": "differs"})
    assert differing and marked == differing
    assert len(report.each("#network .edge a > path[stroke='#cc79a7']", "0")) == len(differing)
    departures = {(row["source"], row["target"], row["cell_line"].removeprefix("'"))
                  for row in compared if row["differs"] == row["departs"] == "yes"}
    assert {(row["Source"], row["Target"], row["Line"])
            for row in report.all_rows("#differences")} == departures
    drawn = words(report.saved("edges-by-line"))
    assert drawn.count("•") == len(departures) and {"cell line", "edge", odd} <= set(drawn)
    # Clustering brings together the lines in which the surest edge departs.
    surest = [(compared[0]["source"], compared[0]["target"], line) in departures
              for line in drawn if line == odd or re.fullmatch(r"C\d+", line)]
    assert len(surest) == 70 and sum(surest) > 10
    assert sum(a != b for a, b in zip(surest, surest[1:])) <= 10

    fits = {row["Line"]: row["Fit"] for row in report.all_rows("#lines")}
    assert len(fits) == 70 and [line for line, fit in fits.items() if fit == "poor"] == ["C2"]
    assert "poor in C2" in report.verdict("fit the data")[1]
    best = {row["Line"]: row for row in report.all_rows("#bestdrugs")}
    drugs = ",".join(h.split(":")[1] for h in header if h.endswith(":Inhibitors"))
    hit = table(sigweave("screen", "panel.h5", "--cell-line", "C3", "--lower", "P2", "--no-pairs",
                         "--candidate", drugs))[0]
    assert len(best) == 70 and best["C3"]["Best drug"] == hit["first"]
    assert abs(float(best["C3"]["Effect (90% interval)"].split()[0]) - float(hit["effect"])) < 0.06

    report.paste(report.text("#lines code"))
    own, = Path().glob("line-*.html")
    assert not browser.check(str(own))
    assert report.text("h1") == f"Signalling network: {odd}"
    assert "stimulus alone" in report.text("#signals text")


def check_reference(browser: Browser) -> None:
    folder = os.environ.get("SIGWEAVE_REFERENCE_DIR")
    require(folder, "SIGWEAVE_REFERENCE_DIR")
    for name, config, members in [("insilico", "insilico", 4), ("BT20_full", "BT20", 1)]:
        sigweave("seldom", f"{folder}/data/hpn-dream/train/MD_{name}.csv", "--members", members,
                 "--config", TOP / f"configs/hpn-dream/{config}.ini", "--out", f"{name}.h5")
        Report(browser, f"{name}.h5")
    sigweave("pbtn", f"{folder}/data/erbb/MD-ERBB.csv", "--generations", 60, "--warm-up", 20,
             "--out", "erbb.h5")
    Report(browser, "erbb.h5")


if __name__ == "__main__":
    require(shutil.which("dot") and shutil.which("chromium"), "Graphviz and Chromium")
    with tempfile.TemporaryDirectory() as scratch, open_browser() as opened:
        os.chdir(KEEP or scratch)
        globals()[f"check_{sys.argv[1]}"](opened)
