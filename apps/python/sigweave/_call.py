"""Turns a function's keywords into a command line, and the command's output into its result."""
from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from . import _program, _tables

File: TypeAlias = "str | os.PathLike[str]"
Table: TypeAlias = "File | pd.DataFrame"
# One value, a list of them, or a dict for the program's NAME=VALUE.
Values: TypeAlias = "str | float | Iterable[Any]"

TABLE_SUFFIXES = ("", ".csv", ".tsv", ".txt")


class Text(str):
    """What a command printed. A notebook shows it as it stands."""

    def __repr__(self) -> str:
        return self.rstrip()


@dataclass(frozen=True)
class Command:
    name: str
    positional: Sequence[str] = ()
    # Keywords whose option takes a list as one word, and cannot be repeated.
    joined: Sequence[str] = ()
    resumable: bool = False

    def text(self, keywords: dict[str, Any]) -> Text:
        with _scratch() as scratch:
            self._run(keywords, scratch)
            return Text((scratch / "printed").read_text(encoding="utf-8"))

    def file(self, keywords: dict[str, Any], output: str = "out") -> Path:
        self.text(keywords)
        return Path(keywords[output]).expanduser()

    def table(self, keywords: dict[str, Any], output: str) -> pd.DataFrame:
        """The table that the option `output` writes."""
        named = keywords[output]
        if named is not None and Path(named).suffix.lower() not in TABLE_SUFFIXES:
            self.text(keywords)  # a network in another format, which takes no time to redo
            return self.table({**keywords, output: None, "quiet": True}, output)
        with _scratch() as scratch:
            path = scratch / f"{output}.csv" if named is None else Path(named).expanduser()
            self._run({**keywords, output: path}, scratch)
            return _tables.read(path)

    def _run(self, keywords: dict[str, Any], scratch: Path) -> None:
        options: list[str] = []
        arguments: list[str] = []
        for keyword, value in keywords.items():
            if value is None or keyword == "ranks":
                continue
            option = "condition" if keyword == "conditions" else keyword.strip("_")
            option = option.replace("_", "-")
            if pd.api.types.is_bool(value):
                options.append(f"--{option}" if value else f"--no-{option}")
                continue
            words = _words(option, value, scratch)
            if keyword in self.positional:
                arguments += words
            elif keyword in self.joined:
                options.append(f"--{option}={','.join(words)}")
            else:
                options += [f"--{option}={word}" for word in words]
        # A file's name may start with a dash.
        arguments = [f"./{word}" if word.startswith("-") else word for word in arguments]
        _program.execute([self.name, *arguments, *options], scratch, keywords.get("ranks", 1),
                         self.resumable)


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sigweave-") as folder:
        yield Path(folder)


def _words(option: str, value: Any, scratch: Path) -> list[str]:
    """A word for each time that the option is given."""
    if isinstance(value, Mapping) and not option.endswith("condition"):
        return [_word({name: item}) for name, item in value.items()]
    if isinstance(value, (str, Mapping, pd.DataFrame)) or not isinstance(value, Iterable):
        value = [value]
    words: list[str] = []
    for item in value:
        if isinstance(item, pd.DataFrame):
            path = scratch / f"{option}{len(words) + 1 if words else ''}.csv"
            _tables.write(item, path)
            item = path
        words.append(_word(item))
    if not words and not option.startswith("exclude"):
        raise _program.InputError(f"{option} is an empty list: None means the default")
    return words


def _word(value: Any) -> str:
    if isinstance(value, (str, os.PathLike)):
        word = str(os.fspath(value))
        return os.path.expanduser(word) if word.startswith("~/") else word
    if isinstance(value, Mapping):
        return ",".join(f"{name}={_word(item)}" for name, item in value.items())
    if isinstance(value, Iterable):
        return ",".join(map(_word, value))
    return str(value)
