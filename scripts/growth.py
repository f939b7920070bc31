#!/usr/bin/env python3
"""Prints how time and memory grow with the board, and draws the times to the SVG file that it is given."""

import math
import sys
import tempfile
from pathlib import Path

from harness import Run, machine, solve_to_null, succeed

Curve = list[tuple[int, Run]]

# From the palette of Okabe and Ito, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#d55e00"]


def best(*args: str | Path) -> Run:
    return min((solve_to_null(*args, "--closed") for _ in range(2)), key=lambda run: run.seconds)


def with_holes(side: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder, "board.txt")
        succeed("generate", str(side), "--holes=5", "-o", board)
        return best(board)


def plot(curves: dict[str, Curve]) -> str:
    """Logarithmic axes: 10^4 to 10^10 squares, and a millisecond to 100 seconds."""

    def x(squares: float) -> int:
        return round(70 + 85 * (math.log10(squares) - 4))

    def y(seconds: float) -> int:
        return round(320 - 60 * (math.log10(seconds) + 3))

    parts = ['<rect width="620" height="370" fill="white"/>']
    for power in range(4, 11):
        parts.append(f'<path d="M{x(10**power)} 20V320" stroke="#ddd"/>')
        label = f'10<tspan dy="-6" font-size="10">{power}</tspan>'
        parts.append(f'<text x="{x(10**power)}" y="340" text-anchor="middle">{label}</text>')
    for seconds in (10.0**power for power in range(-3, 3)):
        parts.append(f'<path d="M70 {y(seconds)}H580" stroke="#ddd"/>')
        parts.append(f'<text x="62" y="{y(seconds) + 4}" text-anchor="end">{seconds:g} s</text>')
    parts.append('<text x="325" y="362" text-anchor="middle">squares</text>')
    for row, ((name, curve), colour) in enumerate(zip(curves.items(), COLOURS, strict=True)):
        points = [(x(side * side), y(run.seconds)) for side, run in curve]
        line = " ".join(f"{a},{b}" for a, b in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{a}" cy="{b}" r="3" fill="{colour}"/>' for a, b in points]
        parts.append(f'<text x="80" y="{42 + 18 * row}" fill="{colour}">{name}</text>')
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 370" font-family="sans-serif" font-size="13">'
    return "\n".join([head, *parts, "</svg>\n"])


def main() -> None:
    picture = Path(sys.argv[1])
    curves = {
        "5% holes, by repair": [(side, with_holes(side)) for side in (100, 200, 500, 1000, 2000, 4000)],
        "full board, by construction": [(side, best(str(side))) for side in (200, 1000, 3000, 10**4, 30000, 10**5)],
    }
    picture.write_text(plot(curves))
    print(f"Closed tours as `moves`, whole process, the better of two runs. Measured on {machine()}.\n")
    print(f"![Time against squares]({picture.name})\n")
    print("| Board | Side | Time | For each square | Peak memory |\n|---|--:|--:|--:|--:|")
    for name, curve in curves.items():
        for side, run in curve:
            each = run.seconds / side**2 * 1e9
            print(f"| {name} | {side} | {run.seconds:.3f} s | {each:.1f} ns | {run.megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
