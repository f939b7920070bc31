#!/usr/bin/env python3
"""Prints a floor plan: square rooms behind walls one cell thick, with a door of one cell at a random place in each."""

import argparse
import random


def rooms(rows: int, cols: int, side: int, seed: int, closed_doors: float = 0.0) -> str:
    """The map of `rows` by `cols` rooms. Each wall is left without a door with the probability `closed_doors`."""
    rng = random.Random(seed)
    pitch = side + 1
    cells = [
        ["#" if side in (row % pitch, col % pitch) else "." for col in range(cols * pitch - 1)]
        for row in range(rows * pitch - 1)
    ]
    for row in range(rows):
        for col in range(cols):
            top, left = row * pitch, col * pitch
            if col + 1 < cols and rng.random() >= closed_doors:
                cells[top + rng.randrange(side)][left + side] = "."
            if row + 1 < rows and rng.random() >= closed_doors:
                cells[top + side][left + rng.randrange(side)] = "."
    return "".join("".join(line) + "\n" for line in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, help="rows of rooms")
    parser.add_argument("cols", type=int, help="columns of rooms")
    parser.add_argument("--side", type=int, default=7, help="the side of a room, in cells")
    parser.add_argument("--closed-doors", type=float, default=0.0, help="the share of walls that have no door")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(rooms(args.rows, args.cols, args.side, args.seed, args.closed_doors), end="")


if __name__ == "__main__":
    main()
