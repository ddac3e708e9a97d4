"""A result file, with the commands and the plots that take one."""
from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from . import _plot_data
from ._call import File
from ._commands import RunCommands

# The plots are imported when they are asked for, as matplotlib takes a second to load.
if TYPE_CHECKING:
    import networkx
    from matplotlib.figure import Figure

EDGE_FILTERS = {"called", "min_probability", "min_score", "top"}


class Run(RunCommands):
    """A result of `seldom` or `pbtn`. It holds only the file's path, and serves as one."""

    def __init__(self, path: File) -> None:
        self.path = Path(path).expanduser().absolute()

    def __repr__(self) -> str:
        return f"sigweave.open({str(self.path)!r})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"{self.path.name}: {self.summary(quiet=True).rstrip()}")

    def to_networkx(self, **options: Any) -> networkx.DiGraph:
        """The called edges with their figures, or those that the options of `network` choose."""
        import networkx
        return networkx.from_pandas_edgelist(self._edges(options), edge_attr=True,
                                             create_using=networkx.DiGraph)

    def plot_network(self, **options: Any) -> Figure:
        """Draws the called edges, or those that the options of `network` choose."""
        from . import _network_plot
        return _network_plot.draw(self._edges(options))

    def plot_fit(self, signal: str, conditions: Iterable[str] | None = None,
                 **options: Any) -> Figure:
        """Draws a signal's readings and predictions, a panel for each set of stimuli.

        Args:
            signal: the one to draw
            conditions: which to draw, as `readings` names them (default: all)
            options: those of `predict`
        """
        from . import _plots
        return _plots.fit(*_plot_data.fit(self, signal, conditions, options))

    def plot_dose_response(self, signal: str, treatment: str, time: float | None = None,
                           **options: Any) -> Figure:
        """Draws a signal against a treatment's dose, a curve for each company that it had.

        Args:
            signal: the one to draw
            treatment: the drug or ligand, as the data name it
            time: when the signal is read (default: the data's last time)
            options: those of `predict`
        """
        from . import _plots
        return _plots.dose_response(
            *_plot_data.dose_response(self, signal, treatment, time, options), treatment)

    def plot_effects(self, **options: Any) -> Figure:
        """Draws each condition's largest change in each signal. The options are of `effects`."""
        from . import _plots
        options.setdefault("quiet", True)
        return _plots.effects(_plot_data.largest_changes(self.effects(**options)))

    def plot_screen(self, top: int = 15, **options: Any) -> Figure:
        """Draws the best hits with their intervals. The options are those of `screen`."""
        from . import _plots
        options.setdefault("quiet", True)
        return _plots.screen(_plot_data.hits(self.screen(top=top, **options)))

    def plot_panel(self, top: int = 30, fdr: float | None = None) -> Figure:
        """Draws each edge's effect in each line of a panel, the surest differences first.

        Args:
            top: how many edges to draw
            fdr: the false discovery rate at which a line is marked, as in `compare`
        """
        from . import _plots
        return _plots.panel(_plot_data.differences(self.compare(fdr=fdr, quiet=True), top))

    def _edges(self, options: dict[str, Any]) -> pd.DataFrame:
        options.setdefault("called", EDGE_FILTERS.isdisjoint(options))
        options.setdefault("quiet", True)
        return self.network(**options)


def open(path: File) -> Run:
    """The run in a result file, such as one from a cluster. Any other file is an InputError."""
    run = Run(path)
    run.summary(quiet=True)
    return run
