#!/usr/bin/env python3
"""Writes the Python and R packages' functions and help pages from the program's own options."""
from __future__ import annotations

import argparse
import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

TOP = Path(__file__).resolve().parent.parent
PYTHON = TOP / "apps/python"
R = TOP / "apps/R"
NOTICE = "Written by scripts/keywords.py from `sigweave --describe`: do not edit."
WIDTH = 100

RETURNS = {"run": "The run.", "table": "The table, as a data frame.", "file": "The path written.",
           "text": "The text that the command prints."}


@dataclass(frozen=True)
class Option:
    name: str
    type: str
    help: str
    placeholder: str = ""
    default: str = ""
    repeats: bool = False
    positional: bool = False
    required: bool = False
    written: bool = False

    @property
    def keyword(self) -> str:
        is_plural = self.name == "condition" and self.repeats
        return "conditions" if is_plural else self.name.replace("-", "_")

    @property
    def is_joined(self) -> bool:
        """Whether it takes a list as one word."""
        return not self.repeats and ("," in self.placeholder or self.placeholder == "LIST")

    @property
    def takes_frame(self) -> bool:
        return (self.type == "path" and not self.written and
                not re.search(r"\.h5|\.ini|^FOLDER|^PARTS", self.placeholder))

    @property
    def description(self) -> str:
        """The program's help, with its other options spelled as keywords."""
        text = re.sub(r"--([a-z][\w-]*)", lambda name: name[1].replace("-", "_"), self.help)
        text = text.replace("(default: standard output)", "(default: no file)")
        if self.default and "default:" not in text:
            text += f" (default: {self.default})"
        has_form = self.type == "choice" or re.search("[=,]", self.placeholder)
        return f"{self.placeholder}: {text}" if has_form else text


RANKS = Option("ranks", "integer", "MPI ranks to run on", default="1")


@dataclass(frozen=True)
class Function:
    name: str
    command: str
    summary: str
    options: list[Option]
    resumable: bool
    # The option whose file is returned.
    output: str = "out"

    @property
    def result(self) -> str:
        out = next((option for option in self.options if option.name == self.output), None)
        if out is None:
            return "text"
        return "table" if not out.required else "run" if ".h5" in out.placeholder else "file"

    @property
    def takes_run(self) -> bool:
        first = self.options[0]
        return first.positional and ".h5" in first.placeholder + first.help

    def facts(self) -> dict[str, list[str]]:
        """What a call must know to spell the command line."""
        lists = {"positional": [o.keyword for o in self.options if o.positional],
                 "joined": [o.keyword for o in self.options if o.is_joined]}
        return {name: keywords for name, keywords in lists.items() if keywords}


def functions_of(description: dict[str, Any]) -> list[Function]:
    functions = {}
    for name, command in description["commands"].items():
        options = [Option(**option) for option in command["options"]]
        options.sort(key=lambda option: not option.positional)
        functions[name] = Function(name, name, command["summary"],
                                   options + [RANKS] * command["ranks"], command["resumable"])
    functions["resume"] = replace(functions["resume"], output="run")
    predict = functions["predict"]
    functions["predict"] = replace(predict, output="bands")
    functions["effects"] = replace(predict, name="effects", output="effects",
                                   summary="Predict each treatment's change against its control")
    return [functions[name] for name in sorted(functions)]


def listed(start: str, items: Iterable[str], end: str, indent: int) -> str:
    """A list with commas, in lines that break only between its items."""
    text = start + ", ".join(item.replace(" ", "\0") for item in items) + end.replace(" ", "\0")
    return wrapped(text, indent).replace("\0", " ")


def wrapped(text: str, indent: int) -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=" " * indent, break_long_words=False,
                         break_on_hyphens=False)


def python_name(option: Option) -> str:
    return option.keyword + "_" * keyword.iskeyword(option.keyword)


def python_type(option: Option) -> str:
    if option.type == "path":
        one = "Table" if option.takes_frame else "File"
        return f"{one} | Sequence[{one}]" if option.repeats else one
    if option.repeats or option.is_joined:
        return "Values"
    if option.type == "choice":
        choices = json.dumps(option.placeholder.split("|"))
        return f"Literal{choices}" if len(choices) < 60 else "str"  # a parameter keeps to one line
    return {"flag": "bool", "integer": "int", "number": "float", "text": "str"}[option.type]


def python_parameter(option: Option) -> str:
    if option is RANKS:
        return "ranks: int = 1"
    parameter = f"{python_name(option)}: {python_type(option)}"
    return parameter if option.required else f"{parameter} | None = None"


def python_function(function: Function) -> str:
    parameters = [python_parameter(option) for option in function.options]
    parameters.insert(sum(option.positional for option in function.options), "*")
    facts = [f"{name}={json.dumps(keywords)}" for name, keywords in function.facts().items()]
    command = ", ".join([f'"{function.command}"', *facts, *["resumable=True"] * function.resumable])
    result, call = {
        "run": ("Run", f'Run(command.file(keywords, "{function.output}"))'),
        "table": ("pd.DataFrame", f'command.table(keywords, "{function.output}")'),
        "file": ("Path", "command.file(keywords)"),
        "text": ("str", "command.text(keywords)")}[function.result]
    return "\n".join([
        f"def {function.name}(", listed("    ", parameters, ",", 4), f") -> {result}:",
        wrapped(f'    """{function.summary}.', 4), "", "    Args:",
        *(wrapped(f"        {python_name(o)}: {o.description}", 12) for o in function.options),
        "", "    Returns:", f"        {RETURNS[function.result]}", '    """',
        "    keywords = locals().copy()", f"    command = Command({command})",
        f"    return {call}\n"])


def python_module(purpose: str, imports: str, parts: Iterable[str]) -> str:
    head = f'"""{purpose}"""\n# {NOTICE}\nfrom __future__ import annotations\n\n{imports}'
    return "\n\n".join([head, *parts])


def python_files(functions: list[Function], version: str) -> dict[Path, str]:
    inference = [function for function in functions if function.result == "run"]
    others = [function for function in functions if function.result != "run"]
    methods = "".join(f"    {f.name} = {f.name}\n" for f in others if f.takes_run)
    base = ('class RunCommands:\n    """The commands that take a result, as its methods."""\n\n'
            f"    path: Path\n\n{methods}\n"
            "    def __fspath__(self) -> str:\n        return str(self.path)\n")
    call = "from ._call import Command, File, Table, Values\n"
    public = {"_commands": [f.name for f in others], "_inference": [f.name for f in inference],
              "_program": ["Error", "InputError", "InputWarning", "Stopped"],
              "_run": ["Run", "open"]}
    package = [
        '"""Signalling networks and predictions from perturbation time courses."""', f"# {NOTICE}",
        *(listed(f"from .{module} import (", names, ")", len(module) + 15)
          for module, names in public.items()),
        "", f'__version__ = "{version}"',
        listed("__all__ = [", map(json.dumps, sorted(sum(public.values(), []))), "]", 11), ""]
    return {
        PYTHON / "sigweave/__init__.py": "\n".join(package),
        PYTHON / "sigweave/_commands.py": python_module(
            "The commands that give a table, a text or a file.",
            "from collections.abc import Sequence\nfrom pathlib import Path\n"
            f"from typing import Literal\n\nimport pandas as pd\n\n{call}",
            [*map(python_function, others), base]),
        PYTHON / "sigweave/_inference.py": python_module(
            "The commands that give a run.",
            "from collections.abc import Sequence\nfrom typing import Literal\n\n"
            f"{call}from ._run import Run\n", map(python_function, inference))}


def r_signature(start: str, function: Function, end: str) -> str:
    parameters = ["ranks = 1" if o is RANKS else o.keyword if o.required else f"{o.keyword} = NULL"
                  for o in function.options]
    return listed(start, parameters, end, len(start))


def r_function(function: Function) -> str:
    lists = {**function.facts(),
             "named": [o.keyword for o in function.options if "=" in o.placeholder or
                       o.name.endswith("condition")]}
    facts = [listed(f"    {name} = c(", map(json.dumps, words), ")", len(name) + 9).lstrip()
             for name, words in lists.items() if words]
    command = ",\n    ".join(
        [f'name = "{function.command}"', *facts, *["resumable = TRUE"] * function.resumable])
    call = {"run": f'new_run(call_for_file(command, keywords, "{function.output}"))',
            "table": f'call_for_table(command, keywords, "{function.output}")',
            "file": "invisible(call_for_file(command, keywords))",
            "text": "call_for_text(command, keywords)"}[function.result]
    return "\n".join([r_signature(f"sw_{function.name} <- function(", function, ") {"),
                      "  keywords <- as.list(environment())",
                      f"  command <- list(\n    {command}\n  )", f"  {call}", "}\n"])


def r_help(function: Function) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\%{}])", r"\\\1", text)

    def item(option: Option) -> str:
        frame = "; a file or a data frame" * option.takes_frame
        return f"  \\item{{{option.keyword}}}{{{escaped(option.description)}{frame}}}"

    name = f"sw_{function.name}"
    return "\n".join([
        f"% {NOTICE}", f"\\name{{{name}}}", f"\\alias{{{name}}}",
        f"\\title{{{escaped(function.summary)}}}",
        f"\\description{{Runs \\command{{sigweave {function.command}}}. \\link{{sigweave}} says "
        "how to give lists and tables.}",
        "\\usage{", r_signature(f"{name}(", function, ")"), "}",
        "\\arguments{", *map(item, function.options), "}",
        f"\\value{{{RETURNS[function.result]}}}\n"])


def r_files(functions: list[Function]) -> dict[Path, str]:
    return {R / "R/commands.R": "\n".join([f"# {NOTICE}\n", *map(r_function, functions)]),
            **{R / f"man/sw_{function.name}.Rd": r_help(function) for function in functions}}


def with_version(path: Path, version: str) -> str:
    return re.sub(r'(?im)^(version(?::| =) "?)[\d.]+', rf"\g<1>{version}", path.read_text())


def files_for(program: str) -> dict[Path, str]:
    """What each file should hold: nothing, for the help page of a command that is gone."""
    description = json.loads(subprocess.check_output([program, "--describe"]))
    functions, version = functions_of(description), description["version"]
    return {**{page: "" for page in R.glob("man/*.Rd") if NOTICE in page.read_text()},
            **python_files(functions, version), **r_files(functions),
            **{path: with_version(path, version)
               for path in (PYTHON / "pyproject.toml", R / "DESCRIPTION")}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=str(TOP / "build/bin/sigweave"))
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a file is old")
    arguments = parser.parse_args()
    stale = {path: text for path, text in files_for(arguments.program).items()
             if not path.exists() or path.read_text() != text}
    if arguments.check and stale:
        names = ", ".join(str(path.relative_to(TOP)) for path in stale)
        sys.exit(f"The packages are out of step with the program's options: {names}\n"
                 "Run scripts/keywords.py, and commit what it writes.")
    for path, text in stale.items():
        if text:
            path.write_text(text)
        else:
            path.unlink()


if __name__ == "__main__":
    main()
