"""Draws a network with matplotlib, as Graphviz lays it out."""
from __future__ import annotations

import subprocess
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ._plots import literal, new_figure
from ._program import InputError, find

MAX_EDGES = 500
# By an edge's sign: its meaning, its colour, and the marker at its head.
STYLES = {1: ("activates", "#0072B2", ">"), -1: ("inhibits", "#D55E00", "|"),
          0: ("mixed or unknown sign", "#777777", "o")}
NODE_HEIGHT = 0.3


@dataclass
class Layout:
    """In inches. A route is a chain of cubic Bézier curves."""
    size: tuple[float, float]
    centres: list[tuple[float, float]]
    routes: dict[tuple[int, int], list[tuple[float, float]]]


def draw(edges: pd.DataFrame) -> Figure:
    if len(edges) > MAX_EDGES:
        raise InputError(f"{len(edges)} edges are too many to draw: give top={MAX_EDGES} or less")
    ends, names = pd.factorize(pd.concat([edges["source"], edges["target"]]))
    pairs = list(zip(ends[:len(edges)], ends[len(edges):]))
    widths = [0.2 + 0.09 * len(name) for name in names]
    layout = lay_out(widths, pairs)
    figure = new_figure(max(layout.size[0], 2) + 2.4, max(layout.size[1], 2) + 0.4)
    axes = figure.add_subplot(aspect="equal", xlim=(-0.1, layout.size[0] + 0.1),
                              ylim=(-0.1, layout.size[1] + 0.1))
    axes.set_axis_off()
    if edges.empty:
        axes.set_title("no edge is called")
        return figure
    for name, width, (x, y) in zip(names, widths, layout.centres):
        axes.add_patch(FancyBboxPatch((x - width / 2, y - NODE_HEIGHT / 2), width, NODE_HEIGHT,
                                      "round,pad=0,rounding_size=0.06", fc="#f3f3f3", ec="#555555"))
        axes.text(x, y, literal(name), ha="center", va="center", fontsize=9)
    measure = "probability" if "probability" in edges else "score"
    weights = edges[measure] / max(1, edges[measure].max())
    unknown = edges.get("unknown", np.zeros(len(edges)))
    for pair, sign, weight, is_unknown in zip(pairs, edges["sign"], weights, unknown):
        draw_edge(axes, layout.routes[pair], sign, weight, is_unknown)
    key = [Line2D([], [], label=meaning, color=colour, marker=marker)
           for sign, (meaning, colour, marker) in STYLES.items() if sign in edges["sign"].values]
    if any(unknown):
        key.append(Line2D([], [], label="left unknown by the data", color="black", linestyle="--"))
    axes.legend(handles=key, title=f"width: {measure}", loc="upper left", bbox_to_anchor=(1, 1),
                frameon=False, fontsize="small")
    return figure


def lay_out(widths: list[float], pairs: list[tuple[int, int]]) -> Layout:
    """Graphviz sees only numbers, so no name needs escaping."""
    graph = "".join([
        f'digraph {{ranksep=0.4; node [shape=box, label="", height={NODE_HEIGHT}];',
        "edge [arrowsize=0.4];", *(f"{n} [width={width}];" for n, width in enumerate(widths)),
        *(f"{source} -> {target};" for source, target in pairs), "}"])
    plain = subprocess.run([find("dot"), "-Tplain"], input=graph, text=True, check=True,
                           capture_output=True).stdout
    lines = [line.split() for line in plain.splitlines()]

    def points(words: list[str]) -> list[tuple[float, float]]:
        return list(zip(map(float, words[::2]), map(float, words[1::2])))

    return Layout(points(lines[0][2:])[0],
                  [points(words[2:4])[0] for words in lines if words[0] == "node"],
                  {(int(words[1]), int(words[2])): points(words[4:-2])
                   for words in lines if words[0] == "edge"})


def draw_edge(axes: Axes, route: list[tuple[float, float]], sign: int, weight: float,
              is_unknown: bool) -> None:
    _, colour, marker = STYLES[sign]
    codes = [Path.MOVETO] + [Path.CURVE4] * (len(route) - 1)
    axes.add_patch(PathPatch(Path(route, codes), fill=False, color=colour,
                             linewidth=0.3 + 2.2 * weight, linestyle="--" if is_unknown else "-"))
    (x0, y0), (x, y) = route[-2:]
    head = MarkerStyle(marker, transform=Affine2D().rotate(np.arctan2(y - y0, x - x0)))
    axes.plot(x, y, marker=head, color=colour, markersize=10 if sign < 0 else 6,
              markeredgewidth=2 if sign < 0 else 1)
