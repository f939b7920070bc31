#!/usr/bin/env python3
"""Prints a random planar triangulation. Vertices are stacked into random faces, and then random edges are flipped."""

import argparse
import random

from dimacs import dimacs


def triangulation(count: int, flips_per_vertex: float, seed: int) -> str:
    """Few flips leave many nested separating triangles, and then often no Hamiltonian path."""
    rng = random.Random(seed)
    # The third corner of the face on the left of each directed edge.
    apex: dict[tuple[int, int], int] = {}

    def add_face(a: int, b: int, c: int) -> None:
        apex.update({(a, b): c, (b, c): a, (c, a): b})

    faces = [(0, 1, 2), (2, 1, 0)]
    for new in range(3, count):
        index = rng.randrange(len(faces))
        a, b, c = faces[index]
        faces[index] = (a, b, new)
        faces += [(b, c, new), (c, a, new)]
    for face in faces:
        add_face(*face)

    edges = [(a, b) for a, b in apex if a < b]
    for _ in range(round(flips_per_vertex * count)):
        index = rng.randrange(len(edges))
        a, b = edges[index]
        c, d = apex[a, b], apex[b, a]
        if c != d and (c, d) not in apex:
            del apex[a, b], apex[b, a]
            add_face(c, a, d)
            add_face(d, b, c)
            edges[index] = (c, d)
    return dimacs(count, edges, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vertices", type=int)
    parser.add_argument("--flips", type=float, default=50.0, help="the flips to try, for each vertex")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(triangulation(args.vertices, args.flips, args.seed), end="")


if __name__ == "__main__":
    main()
