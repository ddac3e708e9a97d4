"""Draws the program's tables with matplotlib."""
from __future__ import annotations

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogFormatter

PANELS_IN_A_ROW = 3
LEGEND_ROWS = 20


def new_figure(width: float, height: float) -> Figure:
    figure = plt.figure(figsize=(width, height), layout="constrained")
    if "inline" in plt.get_backend():
        plt.close(figure)  # a notebook shows it as the cell's value, and would show it twice
    return figure


def literal(name: str) -> str:
    """Keeps matplotlib from reading a name as a formula."""
    return name.replace("$", r"\$")


def fit(readings: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    stimuli = curves["stimuli"].unique()
    columns = min(len(stimuli), PANELS_IN_A_ROW)
    rows = math.ceil(len(stimuli) / columns)
    figure = new_figure(3.2 * columns + 1.5, 2.6 * rows + 0.8)
    colours = colours_for(curves["drugs"])
    is_course = curves["time"].nunique() > 1
    for place, name in enumerate(stimuli, 1):
        axes = figure.add_subplot(rows, columns, place, sharey=next(iter(figure.axes), None))
        axes.set(title="no stimulus" if name == "control" else literal(name),
                 xlabel="time" if is_course else "")
        for drugs, curve in curves[curves["stimuli"] == name].groupby("drugs", sort=False):
            points = readings[readings["condition"].isin(curve["condition"])]
            if not is_course:
                curve, points = (part.assign(time=literal(drugs)) for part in (curve, points))
                axes.tick_params(axis="x", labelrotation=90)
            draw_series(axes, points, curve, "time", colours[drugs])
    finish_series(figure, readings, colours, curves["signal"].iloc[0])
    return figure


def dose_response(readings: pd.DataFrame, curves: pd.DataFrame, treatment: str) -> Figure:
    figure = new_figure(6.5, 4)
    axes = figure.add_subplot()
    colours = colours_for(curves["company"])
    for company, curve in curves.groupby("company", sort=False):
        draw_series(axes, readings[readings["company"] == company], curve, treatment,
                    colours[company])
    doses = curves[treatment]
    axes.set_xscale("symlog", linthresh=doses[doses > 0].min(), linscale=0.5)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set(xlabel=f"dose of {literal(treatment)}", title=f"time {curves['time'].iloc[0]:g}",
             xlim=(-0.2 * doses[doses > 0].min(), 1.3 * doses.max()))
    finish_series(figure, readings, colours, curves["signal"].iloc[0])
    return figure


def effects(changes: pd.DataFrame) -> Figure:
    return heat_map(changes["signal"], changes["condition"], changes["change"],
                    f"largest change against the control ({' or '.join(changes['unit'].unique())})")


def screen(hits: pd.DataFrame) -> Figure:
    figure = new_figure(6, 0.28 * len(hits) + 1.2)
    axes = figure.add_subplot(xlabel="effect in the wanted direction, with its interval")
    places = np.arange(len(hits))
    axes.hlines(places, hits["effect_lower"], hits["effect_upper"])
    axes.plot(hits["effect"], places, "o")
    axes.axvline(0, color="grey", linewidth=0.8)
    axes.set_yticks(places, hits["label"].map(literal))
    axes.invert_yaxis()
    return figure


def heat_map(x: pd.Series, y: pd.Series, values: pd.Series, scale: str) -> Figure:
    (column, columns), (row, rows) = pd.factorize(x), pd.factorize(y)
    grid = np.full((len(rows), len(columns)), np.nan)
    grid[row, column] = values
    figure = new_figure(0.35 * len(columns) + 4, max(0.25 * len(rows) + 1.5, 3.5))
    axes = figure.add_subplot(facecolor="lightgrey")
    limit = values.abs().max() or 1
    image = axes.imshow(grid, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
    axes.set_xticks(range(len(columns)), columns.map(literal), rotation=90)
    axes.set_yticks(range(len(rows)), rows.map(literal))
    figure.colorbar(image, label=scale)
    return figure


def colours_for(names: pd.Series) -> dict[str, Any]:
    """The style's colours while they last. A control is black."""
    treated = [name for name in names.unique() if name != "control"]
    colours = plt.rcParams["axes.prop_cycle"].by_key().get("color", [])
    if len(treated) > len(colours):
        colours = plt.get_cmap("turbo")(np.linspace(0.05, 0.95, len(treated)))
    control = {"control": "black"} if len(treated) < names.nunique() else {}
    return {**control, **dict(zip(treated, colours))}


def draw_series(axes: Axes, readings: pd.DataFrame, curve: pd.DataFrame, x: str,
                colour: Any) -> None:
    curve = curve.sort_values(x)
    axes.plot(curve[x], curve["estimate"], "-" if len(curve) > 1 else "_", color=colour,
              markersize=14)
    if "on" in readings:
        axes.plot(readings[x], readings["on"], "o", color=colour, markersize=3)
        return
    axes.fill_between(curve[x], curve["lower_95"], curve["upper_95"], color=colour, alpha=0.15,
                      linewidth=0 if len(curve) > 1 else 10)
    for is_outlier, points in readings.groupby("outlier"):
        axes.plot(points[x], points["value"], "x" if is_outlier else "o", color=colour,
                  markersize=6 if is_outlier else 3)


def finish_series(figure: Figure, readings: pd.DataFrame, colours: dict[str, Any],
                  signal: str) -> None:
    axes = figure.axes[0]
    if "on" in readings:
        label, key = f"chance that {signal} is on", "points: readings; lines: predictions"
    else:
        label, key = signal, "points: readings (×: discounted); lines: predictions, with 95% bands"
        if not readings.empty and readings["scale"].iloc[0] == "log" and axes.dataLim.y0 > 0:
            label += " (log scale)"
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter("{x:g}")
            axes.yaxis.set_minor_formatter(LogFormatter(minor_thresholds=(2, 0.5)))
    figure.supylabel(literal(label), fontsize="medium")
    figure.supxlabel(key, fontsize="small")
    last = figure.axes[min(len(figure.axes), PANELS_IN_A_ROW) - 1]
    last.legend([Line2D([], [], color=colour) for colour in colours.values()],
                [" " + literal(name) for name in colours],  # a leading _ would hide a name
                loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small",
                ncols=math.ceil(len(colours) / LEGEND_ROWS))
