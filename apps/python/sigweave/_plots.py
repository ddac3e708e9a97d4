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
from matplotlib.ticker import AutoLocator, LogLocator

PANELS_IN_A_ROW = 3
LEGEND_ROWS = 12


def new_figure(width: float, height: float) -> Figure:
    figure = plt.figure(figsize=(width, height), layout="constrained")
    if "inline" in plt.get_backend():
        plt.close(figure)  # a notebook shows it as the cell's value, and would show it twice
    return figure


def literal(name: str) -> str:
    """Keeps matplotlib from reading a name as a formula."""
    return name.replace("$", r"\$")


def fit(readings: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    panels = curves.groupby("panel", sort=False)
    columns = min(len(panels), PANELS_IN_A_ROW)
    rows = math.ceil(len(panels) / columns)
    colours = colours_for(curves["series"])
    is_course = curves["time"].nunique() > 1
    width, height = (3.2, 2.6) if is_course else (max(3.2, 0.17 * panels.size().max()), 4)
    figure = new_figure(width * columns + 0.6, height * rows + 0.8)
    for place, (title, part) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, place, sharey=next(iter(figure.axes), None))
        axes.set(title=literal(title), xlabel="time" if is_course else "")
        for series, curve in part.groupby("series", sort=False):
            points = readings[readings["condition"].isin(curve["condition"])]
            if not is_course:
                curve, points = (table.assign(time=literal(series)) for table in (curve, points))
                axes.tick_params(axis="x", labelrotation=90)
            draw_series(axes, points, curve, "time", colours[series])
    label_signal(figure, readings, curves["signal"].iloc[0])
    if is_course:
        add_legend(figure.axes[columns - 1], colours)
    return figure


def dose_response(readings: pd.DataFrame, curves: pd.DataFrame, treatment: str) -> Figure:
    figure = new_figure(5.5, 4)
    axes = figure.add_subplot()
    colours = colours_for(curves["company"])
    for company, curve in curves.groupby("company", sort=False):
        draw_series(axes, readings[readings["company"] == company], curve, treatment,
                    colours[company])
    doses = curves[treatment]
    decade = 10.0 ** math.floor(math.log10(doses[doses > 0].min()))
    axes.set_xscale("symlog", linthresh=decade, linscale=0.5)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set(xlabel=f"dose of {literal(treatment)}", title=f"time {curves['time'].iloc[0]:g}",
             xlim=(-0.2 * decade, 1.3 * doses.max()))
    label_signal(figure, readings, curves["signal"].iloc[0])
    add_legend(axes, colours)
    return figure


def effects(changes: pd.DataFrame) -> Figure:
    return heat_map(changes["signal"], changes["condition"], changes["change"],
                    f"largest change against the control ({' or '.join(changes['unit'].unique())})")


def screen(hits: pd.DataFrame) -> Figure:
    figure = new_figure(6, 0.28 * len(hits) + 1.2)
    axes = figure.add_subplot(xlabel="effect in the wanted direction, with its 90% interval")
    places = np.arange(len(hits))
    axes.hlines(places, hits["effect_lower"], hits["effect_upper"])
    axes.plot(hits["effect"], places, "o")
    axes.axvline(0, color="grey", linewidth=0.8)
    axes.set_yticks(places, hits["label"].map(literal))
    axes.invert_yaxis()
    return figure


def panel(differences: pd.DataFrame) -> Figure:
    figure = heat_map(differences["cell_line"], differences["edge"], differences["effect"],
                      "the edge's effect")
    (column, _), (row, _) = (pd.factorize(differences[name]) for name in ("cell_line", "edge"))
    departs = differences["departs"] == "yes"
    figure.axes[0].plot(column[departs], row[departs], "o", color="black", markeredgecolor="white")
    figure.supxlabel("dot: the line departs from the median line", fontsize="small")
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


def label_signal(figure: Figure, readings: pd.DataFrame, signal: str) -> None:
    axes = figure.axes[0]
    if "on" in readings:
        label, key = f"chance that {signal} is on", "points: readings; lines: predictions"
    else:
        label, key = signal, "points: readings (×: discounted)\nlines: predictions, with 95% bands"
        low = min(each.dataLim.y0 for each in figure.axes)
        if "log" in readings["scale"].values and low > 0:
            label += " (log scale)"
            use_log_scale(axes, max(each.dataLim.y1 for each in figure.axes) / low)
    figure.supylabel(literal(label), fontsize="medium")
    figure.supxlabel(key, fontsize="small")


def use_log_scale(axes: Axes, span: float) -> None:
    """With plain numbers as ticks, and enough of them for a `span` of highest over lowest."""
    axes.set_yscale("log")
    axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:g}")
    if span < 300:
        axes.yaxis.set_major_locator(AutoLocator() if span < 6 else LogLocator(subs=(1, 2, 5)))


def add_legend(axes: Axes, colours: dict[str, Any]) -> None:
    """Beside the axes, in a figure widened for it."""
    columns = math.ceil(len(colours) / LEGEND_ROWS)
    axes.legend([Line2D([], [], color=colour) for colour in colours.values()],
                [" " + literal(name) for name in colours],  # a leading _ would hide a name
                loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small",
                ncols=columns)
    width = columns * (0.6 + 0.07 * max(map(len, colours)))
    axes.figure.set_figwidth(axes.figure.get_figwidth() + width)
