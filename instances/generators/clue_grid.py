#!/usr/bin/env python3
"""Prints a clue grid that keeps a random share of the numbers of a random open tour, so it has a solution.

The tour is grown and then mixed by backbite moves (Mansfield 1982), so it has the bias of no solver.
"""

import argparse
import random
from collections.abc import Sequence

Square = tuple[int, int]

LEAPS = {"knight": {(1, 2)}, "king": {(0, 1), (1, 1)}, "wazir": {(0, 1)}}

# The backbite moves made after the path has every square, for each square.
MIXING = 100


def random_tour(side: int, piece: str, rng: random.Random) -> list[Square]:
    """A random open tour of a square board, with rows and columns from 0. The board must have one."""
    steps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if tuple(sorted((abs(a), abs(b)))) in LEAPS[piece]]
    squares = [(row, col) for row in range(side) for col in range(side)]
    # The path is a string with a character for each square, because strings are searched and reversed fastest.
    names = {square: chr(index) for index, square in enumerate(squares)}
    moves = {names[r, c]: [names[r + a, c + b] for a, b in steps if (r + a, c + b) in names] for r, c in squares}
    path, left = names[0, 0], MIXING * len(squares)
    while left > 0:
        if rng.random() < 0.5:
            path = path[::-1]
        target = rng.choice(moves[path[-1]])
        after = path.find(target) + 1
        path = path[:after] + path[after:][::-1] if after else path + target
        left -= len(path) == len(squares)
    return [squares[ord(name)] for name in path]


def grid_of(tour: Sequence[Square], clues: int, rng: random.Random) -> str:
    """The text of a grid that shows `clues` of the tour's numbers, chosen at random."""
    kept = {tour[step]: str(step + 1) for step in rng.sample(range(len(tour)), clues)}
    lines, width = range(max(tour)[0] + 1), len(str(len(tour)))
    return "".join(" ".join(kept.get((row, col), ".").rjust(width) for col in lines) + "\n" for row in lines)


def clue_grid(side: int, piece: str, share: float, seed: int) -> str:
    """A grid in which `share` of the squares are clues, and at least two."""
    rng = random.Random(seed)
    return grid_of(random_tour(side, piece, rng), max(2, round(share * side**2)), rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("side", type=int, help="the rows and columns of the board, from 5 to 1000")
    parser.add_argument("--piece", choices=LEAPS, default="knight")
    parser.add_argument("--share", type=float, default=0.1, help="the share of squares that are clues, from 0 to 1")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if not (5 <= args.side <= 1000 and 0 <= args.share <= 1):
        parser.error("the side must be from 5 to 1000, and the share from 0 to 1")
    print(clue_grid(args.side, args.piece, args.share, args.seed), end="")


if __name__ == "__main__":
    main()
