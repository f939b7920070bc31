#!/usr/bin/env python3
"""Prints the directed Cayley graph of a group of permutations with two generators. Solve it with --directed."""

import argparse
import random

from dimacs import dimacs


def cayley(points: int, seed: int, at_random: bool = False) -> str:
    """The generators are a rotation of all the points and a swap of the first two, or else two random permutations."""
    rng = random.Random(seed)
    sigma_tau = [[*range(1, points), 0], [1, 0, *range(2, points)]]
    generators = [rng.sample(range(points), points) for _ in range(2)] if at_random else sigma_tau
    elements = [tuple(range(points))]
    numbers = {elements[0]: 0}
    arcs = set()
    for number, element in enumerate(elements):
        for generator in generators:
            product = tuple(element[point] for point in generator)
            if product not in numbers:
                numbers[product] = len(elements)
                elements.append(product)
            if numbers[product] != number:
                arcs.add((number, numbers[product]))
    return dimacs(len(elements), arcs, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("points", type=int, help="the number of points that are permuted")
    parser.add_argument("--random", action="store_true", help="random generators, in place of sigma and tau")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(cayley(args.points, args.seed, args.random), end="")


if __name__ == "__main__":
    main()
