"""Signalling networks and predictions from perturbation time courses."""
# Written by scripts/keywords.py from `sigweave --describe`: do not edit.
from ._commands import (baseline, compare, design, effects, export, inspect, members, network,
                        predict, readings, report, score, screen, simulate, submit, suggest,
                        summary, treatments, validate)
from ._inference import (merge, pbtn, resume, seldom)
from ._program import (Error, InputError, InputWarning, Stopped)
from ._run import (Run, open)

__version__ = "0.3.0"
__all__ = ["Error", "InputError", "InputWarning", "Run", "Stopped", "baseline", "compare", "design",
           "effects", "export", "inspect", "members", "merge", "network", "open", "pbtn", "predict",
           "readings", "report", "resume", "score", "screen", "seldom", "simulate", "submit",
           "suggest", "summary", "treatments", "validate"]
