"""Starts the program, passes on its messages, and stops it so that its work is kept."""
from __future__ import annotations

import inspect
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path
from typing import IO, Any

BAD_INPUT = 2
STOPPED = 75
SECONDS_BETWEEN_LOGGED_PROGRESS = 30


class Error(RuntimeError):
    """The program failed. The text is its message."""


class InputError(Error, ValueError):
    """The program refused its data or an option."""


class Stopped(Error):
    """A signal from outside stopped the run. Call again with ``resume=True``."""


class InputWarning(UserWarning):
    """A warning of the program."""


def find(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise Error(f"the program {name} is not on the PATH")
    return path


def execute(words: list[str], scratch: Path, ranks: int, resumable: bool) -> None:
    """Runs ``sigweave WORDS`` to its end, with its standard output in ``scratch/printed``."""
    command = [find(os.environ.get("SIGWEAVE") or "sigweave"), "--json-messages", *words]
    if ranks != 1:
        command = launcher(ranks) + command
    console = Console(scratch)
    # In a session of its own Ctrl-C does not reach mpirun, which would kill the ranks unsaved.
    with open(scratch / "printed", "wb") as printed, subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=printed, stderr=subprocess.PIPE,
            env=environment() if ranks != 1 else None, start_new_session=True) as process:
        assert process.stderr is not None
        try:
            console.follow(process.stderr)
        except BaseException:
            stop(process, signal.SIGUSR1 if resumable else signal.SIGTERM)
            if process.returncode == STOPPED:
                console.say("Stopped, with the work saved: call again with resume=True.")
            raise
        finally:
            console.erase_progress()
    if process.returncode != 0:
        kind = {BAD_INPUT: InputError, STOPPED: Stopped}.get(process.returncode, Error)
        raise kind(console.ending or "\n".join(
            [f"{Path(command[0]).name} ended with status {process.returncode}", *console.others]))
    for line in console.others:
        console.say(line)


def launcher(ranks: int) -> list[str]:
    if ranks < 1:
        raise InputError("ranks must be 1 or more")
    name, *options = shlex.split(os.environ.get("SIGWEAVE_LAUNCHER") or "mpirun")
    return [find(name), *options, "-n", str(ranks)]


def environment() -> dict[str, str]:
    """Open MPI's defaults refuse a container's root, and more ranks than cores."""
    return {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1", **os.environ}


def stop(process: subprocess.Popen[bytes], request: signal.Signals) -> None:
    """Asks until the program ends, as mpirun drops a signal that comes before its ranks."""
    try:
        while process.poll() is None:
            process.send_signal(request)
            try:
                process.communicate(timeout=1)
            except subprocess.TimeoutExpired:
                continue
    except KeyboardInterrupt:
        os.killpg(process.pid, signal.SIGKILL)
        raise


def warn(text: str) -> None:
    """Warns at the line that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, InputWarning, stacklevel=level)


class Console:
    """Shows the program's messages, and keeps those that explain a failure."""

    def __init__(self, scratch: Path) -> None:
        self.ending = ""
        self.others: list[str] = []  # of the launcher or of a library
        self._scratch = f"{scratch}{os.sep}"
        self._is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._progress_width = 0
        self._progress_time = time.monotonic()

    def follow(self, stream: IO[bytes]) -> None:
        for data in stream:
            line = data.decode(errors="replace").rstrip()
            if line.startswith('{"kind":') and line.endswith("}"):
                self._take(json.loads(line))
            else:
                self.others.append(line)

    def say(self, text: str) -> None:
        self.erase_progress()
        print(text, file=sys.stderr, flush=True)

    def erase_progress(self) -> None:
        if self._progress_width > 0:
            print("\r" + " " * self._progress_width, end="\r", file=sys.stderr, flush=True)
            self._progress_width = 0

    def _take(self, message: dict[str, Any]) -> None:
        text = message["text"].replace(self._scratch, "")
        if message["kind"] == "progress":
            self._show_progress(text)
        elif message["kind"] == "note":
            self.say(text)
        elif message["kind"] == "warning":
            self.erase_progress()
            warn(text)
        else:
            self.ending = text

    def _show_progress(self, text: str) -> None:
        if self._is_watched:
            self._progress_width = max(self._progress_width, len(text))
            print("\r" + text.ljust(self._progress_width), end="", file=sys.stderr, flush=True)
        elif time.monotonic() - self._progress_time > SECONDS_BETWEEN_LOGGED_PROGRESS:
            self._progress_time = time.monotonic()
            self.say(text)
