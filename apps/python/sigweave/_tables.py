"""Data frames as the files that the program reads, and its tables as data frames."""
from __future__ import annotations

import csv
import re
from pathlib import Path

import pandas as pd

# These hold names, which stay text even where they look like 1433 or NaN.
NAME_COLUMNS = {"source", "target", "signal", "condition", "control", "stimuli", "drugs",
                "cell_line", "treatment", "first", "second", "targets", "also_raises",
                "also_lowers", "trait", "group", "against"}
# The apostrophe that keeps a spreadsheet from running a name.
FORMULA_GUARD = re.compile(r"^'(?='*[=+@-])")


def write(frame: pd.DataFrame, path: Path) -> None:
    """An index is written if it is named, or holds labels such as a matrix's."""
    keep_index = any(frame.index.names) or frame.index.inferred_type == "string"
    frame.to_csv(path, index=keep_index, quoting=csv.QUOTE_NONNUMERIC)


def read(path: Path) -> pd.DataFrame:
    with open(path, encoding="utf-8", newline="") as file:
        first_line = file.readline()
    separator = "\t" if "\t" in first_line else ","
    headings = next(csv.reader([first_line], delimiter=separator))
    frame = pd.read_csv(
        path, sep=separator, dtype=dict.fromkeys(NAME_COLUMNS, str), keep_default_na=False,
        na_values={name: ["NaN"] for name in headings if name not in NAME_COLUMNS},
        float_precision="round_trip")
    if b"'" not in path.read_bytes():
        return frame
    return frame.replace(FORMULA_GUARD, "", regex=True).rename(
        columns=lambda name: FORMULA_GUARD.sub("", name))
