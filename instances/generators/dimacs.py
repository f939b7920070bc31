"""Writes the generators' graphs in the DIMACS format."""

import random
from collections.abc import Iterable


def dimacs(count: int, edges: Iterable[tuple[int, int]], rng: random.Random) -> str:
    """The graph on the vertices below `count`, numbered at random so that their order gives no hint."""
    names = rng.sample(range(1, count + 1), count)
    lines = [f"e {a} {b}\n" for a, b in sorted((names[a], names[b]) for a, b in edges)]
    return f"p edge {count} {len(lines)}\n" + "".join(lines)
