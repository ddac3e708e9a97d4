import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import sigweave
from sigweave import Run

PROGRAM = os.environ.get("SIGWEAVE", "sigweave")


def by_hand(*words: str | Path) -> pd.DataFrame:
    """The table that the command line writes for its last option."""
    subprocess.run([PROGRAM, *words, "by hand.csv", "--overwrite"], check=True)
    return pd.read_csv("by hand.csv", float_precision="round_trip")


def assert_same(ours: pd.DataFrame, theirs: pd.DataFrame) -> None:
    assert_frame_equal(ours, theirs, check_exact=True)


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_frame_gives_the_numbers_of_the_command_line(training: Path, data: pd.DataFrame,
                                                       ranks: int) -> None:
    subprocess.run([PROGRAM, "seldom", training, "--members=6", "--out=theirs.h5"], check=True)
    run = sigweave.seldom(data, members=6, ranks=ranks, out="ours.h5")
    assert_same(run.network(), by_hand("network", "theirs.h5", "--out"))
    assert_same(run.predict(conditions=["L1=1,P4i"], times=[0, 10], ranks=ranks),
                by_hand("predict", "theirs.h5", "--condition=L1=1,P4i", "--times=0,10", "--bands"))


def test_lists_dicts_and_flags_reach_the_program(run: Run) -> None:
    assert_same(run.effects(conditions=[{"L1": 1, "X": 0.5}, "L2=1"], times=np.array([10]),
                            target={"X": ["P4", "P1"]}),
                by_hand("predict", run.path, "--condition=L1=1,X=0.5", "--condition=L2=1",
                        "--times=10", "--target=X=P4,P1", "--effects"))
    assert set(run.screen(raise_="P8", pairs=False)["second"]) == {""}
    toy = sigweave.simulate(out="toy", times=[0, 3, 9])
    assert set(sigweave.readings(toy / "training.csv")["time"]) == {0, 3, 9}


def test_a_result_serves_as_the_next_call_s_table(run: Run, training: Path) -> None:
    truth = training.with_name("truth.sif")
    assert_same(sigweave.score(run.network(), truth).head(3), run.score(truth).head(3))
    assert_same(run.predict(run.design(times=[5])), run.predict(times=[5]))


@pytest.mark.parametrize("prior", [
    pd.DataFrame({"P4": [0, 0], "P8": [0, 1]}, index=["P8", "P4"]),
    pd.DataFrame({"source": ["P4"], "target": ["P8"]}, index=[7]),
    pd.DataFrame({"source": ["P4"], "target": ["P8"]}, index=["a label"]),
    pd.DataFrame({"source": ["P4"], "target": ["P8"]}).set_index("source")])
def test_a_prior_may_have_any_index(data: pd.DataFrame, prior: pd.DataFrame) -> None:
    edges = sigweave.seldom(data, prior=prior, members=1, out="run.h5").network()
    assert edges.query("in_prior == 1")[["source", "target"]].values.tolist() == [["P4", "P8"]]


@pytest.mark.parametrize("names", [["1433", "007"], ["=A1", '#b, "c" $(d) é']])
def test_names_and_numbers_come_back_as_they_were(names: list[str]) -> None:
    values = [1.125, 870, 1 / 3, 2e-7]
    frame = pd.DataFrame({"signal": np.repeat(names, 2), "stimulus": "EGF", "time": [0, 5] * 2,
                          "value": values})
    readings = sigweave.readings(frame).sort_values("signal", key=lambda s: s.map(names.index),
                                                    kind="stable")
    assert list(readings["signal"].unique()) == names
    assert list(readings["value"]) == values


def test_a_file_in_another_format_is_written_and_the_table_comes_back(run: Run) -> None:
    assert_same(run.network(out="-a; b.sif"), run.network())
    assert "L1\t1\t" in Path("-a; b.sif").read_text()
    assert not sigweave.score("-a; b.sif", "-a; b.sif").empty


def test_bad_input_raises_the_program_s_message(data: pd.DataFrame, training: Path) -> None:
    data.loc[2, "DV:P1"] = "oops"
    for ranks in (1, 2):
        with pytest.raises(sigweave.InputError, match=r"^data\.csv.*4.*oops[^\n]*$"):
            sigweave.seldom(data, out="run.h5", ranks=ranks)
    with pytest.raises(sigweave.InputError):
        sigweave.open(training)
    with pytest.raises(sigweave.InputError, match="empty list"):
        sigweave.design(training, conditions=[])


def test_a_missing_program_is_named(run: Run, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("SIGWEAVE", "no-such-program")
    with pytest.raises(sigweave.Error, match="no-such-program is not on the PATH"):
        run.network()


def test_a_warning_points_at_the_call(data: pd.DataFrame) -> None:
    prior = pd.DataFrame({"source": ["P1", "Absent"], "target": ["P2", "Gone"]})
    with pytest.warns(sigweave.InputWarning, match="Absent") as caught:
        sigweave.seldom(data, prior=prior, members=1, out="run.h5")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("ranks", [1, 2])
def test_progress_shows_and_ctrl_c_leaves_a_run_that_resumes(training: Path, data: pd.DataFrame,
                                                             ranks: int) -> None:
    script = (f"import sigweave, sys; sys.stderr.isatty = lambda: True; sigweave.seldom("
              f"{str(training)!r}, members=5000, ranks={ranks}, out='run.h5')")
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True,
                          start_new_session=True) as python:
        assert python.stderr is not None
        assert any("/5000 members" in line for line in python.stderr)
        os.killpg(python.pid, signal.SIGINT)
        ending = python.stderr.read()
    assert "resume=True" in ending and "KeyboardInterrupt" in ending
    with pytest.warns(sigweave.InputWarning, match="partial result"):
        members = int(sigweave.summary("run.h5").split()[1]) + 10
    assert_same(sigweave.seldom(data, members=members, resume=True, out="run.h5").network(),
                sigweave.resume(sigweave.seldom(data, members=1, out="other.h5"),
                                members=members).network())
