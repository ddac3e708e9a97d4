import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import sigweave
from sigweave import Run


def drawn(figure: Figure, marker: str) -> list[float]:
    """The heights of the points with this marker, once the figure has been rendered."""
    figure.savefig(io.BytesIO(), dpi=20)
    return sorted(y for axes in figure.axes for line in axes.lines if line.get_marker() == marker
                  for y in line.get_ydata())


def test_the_network_has_each_called_edge_and_node(run: Run) -> None:
    edges = run.network(called=True)
    figure = run.plot_network()
    assert {text.get_text() for text in figure.axes[0].texts} == {*edges.source, *edges.target}
    assert len(drawn(figure, ">")) == sum(edges.sign == 1)
    assert len(drawn(figure, "|")) == sum(edges.sign == -1)
    assert run.plot_network(min_score=1000).axes[0].get_title() == "no edge is called"
    assert sorted(run.to_networkx().edges(data="probability")) == sorted(
        zip(edges.source, edges.target, edges.probability))


def test_the_fit_has_each_reading_of_its_signal(run: Run) -> None:
    readings = run.readings().query("signal == 'P8' and outlier == 0")
    assert drawn(run.plot_fit("P8"), "o") == sorted(readings.value)
    with pytest.raises(sigweave.InputError, match="no signal 'ERK': it has P1"):
        run.plot_fit("ERK")


def test_a_steady_state_has_a_fit_whatever_its_names(data: pd.DataFrame) -> None:
    steady = data[data["DA:ALL"] == 20].drop(columns="DA:ALL")
    run = sigweave.seldom(steady.rename(columns={"DV:P8": r"DV:$\x$"}), members=2, out="run.h5")
    figure = run.plot_fit(r"$\x$")
    assert sorted(drawn(figure, "o") + drawn(figure, "x")) == sorted(steady["DV:P8"])


@pytest.mark.filterwarnings("ignore::sigweave.InputWarning")
def test_a_run_of_pbtn_has_a_fit_of_chances() -> None:
    toy = sigweave.simulate(out="toy", boolean="random", proteins=4)
    run = sigweave.pbtn(toy / "training.csv", generations=120, out="run.h5")
    assert drawn(run.plot_fit("P2"), "o") == sorted(pd.read_csv(toy / "training.csv")["DV:P2"])


def test_a_dose_response_runs_through_the_prediction(run: Run) -> None:
    figure = run.plot_dose_response("P8", "P7i", time=20)
    assert len(drawn(figure, "o")) == 2 * 3 * 2  # ligands, doses with zero, replicates
    ends = [line.get_ydata()[-1] for line in figure.axes[0].lines if line.get_linestyle() == "-"]
    asked = run.predict(conditions=["L1=1,P7i=1", "L2=1,P7i=1"], times=20)
    assert ends == pytest.approx(list(asked.query("signal == 'P8'").estimate), rel=1e-4)


def test_the_effects_are_the_largest_over_time(run: Run) -> None:
    changes = run.effects(conditions="L2=1,P7i=1").query("signal == 'P7'").change
    grid = run.plot_effects(conditions="L2=1,P7i=1").axes[0].images[0].get_array()
    assert grid.shape == (1, 8) and grid[0, 6] == changes.min()


def test_the_hits_are_in_order(run: Run) -> None:
    points = run.plot_screen(lower="P8", top=4).axes[0].lines[0]
    assert np.array_equal(points.get_xdata(), run.screen(lower="P8", top=4).effect)
    axes = run.plot_screen(lower="P7", candidate=["P7i=1", "P7i=0.1"]).axes[0]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["P7i", "P7i=0.1"]


def test_a_long_dose_series_gets_a_panel_for_each_drug() -> None:
    toy = sigweave.simulate(out="toy", proteins=6, ligands=1, ligand_combinations=1, inhibitors=2,
                            doses=6, times=[0, 10])
    run = sigweave.seldom(toy / "training.csv", members=1, out="run.h5")
    drug = run.treatments().treatment.iloc[-1]
    panels = {axes.get_title(): axes for axes in run.plot_fit("P1").axes}
    assert sum(line.get_linestyle() == "-" for line in panels[f"L1=1, {drug}"].lines) == 6


def test_a_panel_has_each_edge_in_each_line_and_a_fit_for_one() -> None:
    toy = sigweave.simulate(out="toy", lines=3, proteins=5, feedbacks=0, inhibitors=2,
                            test_inhibitors=0, rewired=1, times=[0, 5, 30])
    data = pd.read_csv(toy / "training.csv")
    first, second, third = (rows for _, rows in data.groupby(data.columns[0]))
    run = sigweave.seldom(first, [second, third], panel=True, members=4, out="panel.h5")
    rows = run.compare(fdr=1).head(2 * 3)
    figure = run.plot_panel(top=2, fdr=1)
    assert list(figure.axes[0].images[0].get_array().flat) == list(rows.effect)
    assert len(drawn(figure, "o")) == sum(rows.departs == "yes") > 0
    assert set(drawn(run.plot_fit("P2", cell_line="C2"), "o")) == set(second["DV:P2"])
    with pytest.raises(sigweave.InputError, match="one of C1, C2, C3"):
        run.plot_fit("P2")
    with pytest.raises(sigweave.InputError, match="holds only C1, C2, C3"):
        run.plot_fit("P2", cell_line="C4")
