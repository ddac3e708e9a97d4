"""Reads a SELDOM result with h5py: the edges that most members hold, and the best member.

usage: python3 read_result.py RUN.h5
"""

import collections
import sys

import h5py

with h5py.File(sys.argv[1]) as run:
    seldom = run["seldom"]
    sources = [*seldom["states"].asstr()[:], *seldom["inputs"].asstr()[:]]
    members = seldom["members/index"][:]
    errors = seldom["members/rmse"][:]
    # An input that both lasts and fades is one edge.
    edges = set(zip(*(seldom[f"edges/{name}"][:] for name in ("member", "source", "target"))))
    # The last inputs carry what drugs do beside their targets, which is no part of the network.
    side_inputs = seldom.attrs.get("side_inputs", 0)

held = collections.Counter(edge[1:] for edge in edges if edge[1] < len(sources) - side_inputs)
print("best member", members[errors.argmin()], sep="\t")
for (source, target), count in sorted(held.items()):
    if count > len(members) / 2:
        print(sources[source], sources[target], f"{count / len(members):.2f}", sep="\t")
