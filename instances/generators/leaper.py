#!/usr/bin/env python3
"""Prints the arguments of `ktour solve` for a long leaper on a board near the smallest that it could tour."""

import argparse
import math
import random


def leaper(longest: int, seed: int) -> list[str]:
    """The leap's sides are coprime and their sum is odd, since no other leaper can reach every square.

    A side of twice that sum is the least on which a tour is likely (Knuth, "Leaper graphs", 1994).
    """
    rng = random.Random(seed)
    leaps = [(a, b) for b in range(4, longest + 1) for a in range(1, b) if (a + b) % 2 == 1 and math.gcd(a, b) == 1]
    a, b = rng.choice(leaps)
    rows = 2 * (a + b + rng.randrange(5))
    cols = rows + rng.choice([0, 0, 1, 2])
    return [f"{rows}x{cols}", "--piece", f"{a},{b}", *rng.choice([[], ["--closed"]])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--longest", type=int, default=8, help="the most that the longer side of the leap may be")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(*leaper(args.longest, args.seed))


if __name__ == "__main__":
    main()
