"""Asks the program for the rows that each plot draws."""
from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ._commands import RunCommands
from ._program import InputError

CURVE_POINTS = 25
CURVES_IN_A_PANEL = 10
# In the name of a condition.
DOSE = r"=([\d.e+-]+)(?= \+ |$)"


def fit(run: RunCommands, signal: str, conditions: Iterable[str] | None,
        options: dict[str, Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The readings, and the predictions of their conditions with a `panel` and a `series`."""
    readings = readings_of(run, signal, options)
    if conditions is not None:
        chosen = [conditions] if isinstance(conditions, str) else list(conditions)
        require(chosen, readings["condition"], "condition")
        readings = readings[readings["condition"].isin(chosen)]
    times = np.unique(readings["time"])
    if len(times) > 2 and "on" not in readings:
        times = np.union1d(times, np.linspace(times[0], times[-1], CURVE_POINTS))
    names = readings[["condition", "stimuli", "drugs"]].drop_duplicates()
    curves = curves_of(run, signal, {"conditions": names["condition"], "times": times, **options})
    return readings, curves.merge(arranged(names, len(times) > 1), on="condition")


def arranged(names: pd.DataFrame, is_course: bool) -> pd.DataFrame:
    """A panel holds the drugs under one set of stimuli, or if they are too many, a drug's doses."""
    panel, series = names["stimuli"].replace("control", "no stimulus"), names["drugs"]
    drugs = series.str.replace(DOSE, "", regex=True)
    if is_course and series.nunique() > max(CURVES_IN_A_PANEL, drugs.nunique()):
        panel = (names["stimuli"] + ", " + drugs).str.removeprefix("control, ")
        doses = series.str.findall(DOSE).str.join(" + ")
        series = ("dose " + doses).where(doses != "", series)
    return names.assign(panel=panel, series=series)


def dose_response(run: RunCommands, signal: str, treatment: str, time: float | None,
                  options: dict[str, Any]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The readings and the predictions at one time. `company` names the other treatments."""
    readings = readings_of(run, signal, options)
    treatments = list(readings.columns[:readings.columns.get_loc("time")])
    require([treatment], (name for name in treatments if readings[name].any()), "treatment")
    others = [name for name in treatments if name != treatment]
    treated = readings[readings[treatment] > 0]
    tried = np.unique(treated[treatment])
    doses = np.union1d([0, *tried], np.geomspace(tried[0], tried[-1], CURVE_POINTS))
    time = treated["time"].max() if time is None else time
    companies = treated.assign(**{treatment: 0})[treatments].drop_duplicates()
    conditions = [{**company, treatment: dose}
                  for company in companies.to_dict("records") for dose in doses]
    curves = curves_of(run, signal, {"conditions": conditions, "times": time, **options})

    def with_company(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(company=[
            " + ".join(f"{name}={dose:g}" for name, dose in zip(others, row) if dose > 0) or "alone"
            for row in rows[others].to_numpy()])

    readings, curves = with_company(readings[readings["time"] == time]), with_company(curves)
    return readings[readings["company"].isin(curves["company"])], curves


def largest_changes(effects: pd.DataFrame) -> pd.DataFrame:
    """For each condition and signal, the row of the time at which it is furthest from control."""
    require_one_line(effects)
    treated = effects[effects["condition"] != effects["control"]].dropna(subset=["change"])
    if treated.empty:
        raise InputError("no condition has a treatment, so there is no effect to draw")
    size = treated["change"].abs()
    return treated.loc[size.groupby([treated["condition"], treated["signal"]], sort=False).idxmax()]


def hits(screen: pd.DataFrame) -> pd.DataFrame:
    """With a `label` for each. A name alone has a dose of 1."""
    def part(name: str, dose: float) -> str:
        return name if dose in (0, 1) else f"{name}={dose:g}"

    return screen.assign(label=[
        " + ".join(filter(None, [part(hit.first, hit.first_dose),
                                 part(hit.second, hit.second_dose)])) +
        (f" at time {hit.delay:g}" if hit.delay > 0 else "") for hit in screen.itertuples()])


def differences(comparison: pd.DataFrame, top: int) -> pd.DataFrame:
    """The rows of the first edges, which are those that most surely differ."""
    rows = comparison.assign(edge=comparison["source"] + " → " + comparison["target"])
    return rows[rows["edge"].isin(rows["edge"].unique()[:top])]


def require_one_line(table: pd.DataFrame) -> None:
    lines = table["cell_line"].unique()
    if len(lines) > 1:
        raise InputError(f"this plot shows one line: give cell_line, one of {', '.join(lines)}")


def readings_of(run: RunCommands, signal: str, options: dict[str, Any]) -> pd.DataFrame:
    readings = run.readings(cell_line=options.get("cell_line"), quiet=True)
    require_one_line(readings)
    require([signal], readings["signal"], "signal")
    return readings[readings["signal"] == signal]


def curves_of(run: RunCommands, signal: str, options: dict[str, Any]) -> pd.DataFrame:
    options.setdefault("quiet", True)
    curves = run.predict(**options)
    return curves[curves["signal"] == signal]


def require(names: list[str], known: Iterable[str], kind: str) -> None:
    choices = dict.fromkeys(known)
    for name in names:
        if name not in choices:
            raise InputError(f"the run has no {kind} '{name}': it has {', '.join(choices)}")
