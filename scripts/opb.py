#!/usr/bin/env python3
"""Writes the pseudo-Boolean formula of a tour problem. It has a model just if the problem has a tour.

    opb.py problem.json > formula.opb

The input is a problem in ktour's JSON, or a result or a proof that holds one. This script shares no code with ktour,
and writes the same bytes as `ktour encode --format opb`. It and VeriPB are all that a certificate asks you to trust.
"""

import functools
import itertools
import json
import sys
from collections import defaultdict
from collections.abc import Container
from typing import Any

PIECES = {"knight": "1,2", "camel": "1,3", "zebra": "2,3", "giraffe": "1,4", "king": "0,1+1,1", "wazir": "0,1"}
WRAPS_ROWS, WRAPS_COLS, TWISTED = {"rows", "both", "klein"}, {"cols", "both", "moebius", "klein"}, {"moebius", "klein"}
BOARD_KEYS = {"layers", "rows", "cols", "piece", "wrap", "holes", "given", "clues", "invariant", "magic", "uncrossed"}
GRAPH_KEYS = {"vertices", "directed", "names", "edges", "fixed"}
COMMON_KEYS = {"version", "closed", "start", "end", "avoid", "use", "begin", "through"}

# A square is (row, column) or (layer, row, column), and a vertex of a graph is (number,). All of these count from 1.
Place = tuple[int, ...]
Problem = dict[str, Any]
Terms = list[tuple[int, int]]


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"error: {fault}")


def without_repeats(pairs: list[tuple[str, Any]]) -> Problem:
    require(len(dict(pairs)) == len(pairs), "a key is given twice")
    return dict(pairs)


def place(stored: list[int] | int, among: Container[Place]) -> Place:
    found = tuple(stored) if isinstance(stored, list) else (stored,)
    require(found in among, f"{json.dumps(stored)} is no square or vertex of the problem")
    return found


def squares_and_arcs(problem: Problem) -> tuple[set[Place], set[tuple[Place, Place]]]:
    """What a tour visits, and the moves that it can make."""
    if "graph" in problem:
        graph = problem["graph"]
        require(set(graph) <= GRAPH_KEYS and isinstance(graph["directed"], bool), "the graph has a bad key or value")
        vertices: set[Place] = {(v,) for v in range(1, graph["vertices"] + 1)}
        arcs = {(place(a, vertices), place(b, vertices)) for a, b in graph["edges"] if a != b}
        return vertices, arcs if graph["directed"] else arcs | {(b, a) for a, b in arcs}
    sides, wrap = [problem[key] for key in ("layers", "rows", "cols") if key in problem], problem["wrap"]
    *_, rows, cols = sides
    require(wrap == "none" or (wrap in WRAPS_ROWS | WRAPS_COLS and len(sides) == 2), "this board has no such wrap")
    require(len(sides) == 2 or not {"invariant", "magic", "uncrossed"} & set(problem), "a box has no such rule")
    require(rows == cols or problem.get("invariant", "flip") in ("rot180", "mirror", "flip"), "the board is not square")
    cells: set[Place] = set(itertools.product(*(range(1, side + 1) for side in sides)))
    cells -= {place(hole, cells) for hole in problem.get("holes", [])}
    arcs = set()
    for leap in "+".join(PIECES.get(part, part) for part in problem["piece"].split("+")).split("+"):
        a, b = map(int, leap.split(","))
        steps = itertools.permutations((a, b, 0)[: len(sides)])
        for square, step, signs in itertools.product(cells, steps, itertools.product((1, -1), repeat=len(sides))):
            *layer, row, col = (at + sign * by for at, sign, by in zip(square, signs, step, strict=True))
            row = rows + 1 - row if wrap in TWISTED and (col - 1) // cols % 2 else row
            row = (row - 1) % rows + 1 if wrap in WRAPS_ROWS else row
            to = (*layer, row, (col - 1) % cols + 1 if wrap in WRAPS_COLS else col)
            if to in cells and to != square:
                arcs.add((square, to))
    return cells, arcs


def image(problem: Problem, square: Place) -> Place:
    """Where the symmetry of the drawing takes a square."""
    (r, c), up, left = square, problem["rows"] + 1 - square[0], problem["cols"] + 1 - square[1]
    turns, mirrors = {"rot180": (up, left), "rot90": (c, up)}, {"mirror": (r, left), "flip": (up, c)}
    return (turns | mirrors | {"diagonal": (c, r), "antidiagonal": (left, up)})[problem["invariant"]]


def separates(line: tuple[Place, Place], ends: tuple[Place, Place]) -> bool:
    """Whether the line through one move has the ends of another strictly on its two sides."""
    (r, c), (to_r, to_c) = line
    one, other = ((to_r - r) * (col - c) - (to_c - c) * (row - r) for row, col in ends)
    return one * other < 0


def constraint(plus: Terms, minus: Terms, relation: str, constant: int) -> str:
    """The line which says that `plus` less `minus` stands in this relation to the constant."""
    weights: dict[int, int] = defaultdict(int)
    for weight, variable in plus + [(-weight, variable) for weight, variable in minus]:
        weights[variable] += weight
    terms = " ".join(f"{weights[variable]:+} x{variable}" for variable in sorted(weights) if weights[variable])
    return f"{terms or '+0 x1'} {relation} {constant} ;"


def formula(problem: Problem) -> list[str]:
    known = COMMON_KEYS | ({"graph"} if "graph" in problem else BOARD_KEYS)
    require(
        problem["version"] == 1 and set(problem) <= known, "this is not version 1, or has a key that does not belong"
    )
    switches = [problem["closed"], problem.get("magic", False), problem.get("uncrossed", False)]
    require(all(isinstance(switch, bool) for switch in switches), '"closed", "magic" and "uncrossed" are true or false')
    (places, arcs), is_open, number = squares_and_arcs(problem), not problem["closed"], itertools.count(1)
    squares, n, edges = sorted(places), len(places), sorted({(min(arc), max(arc)) for arc in arcs})
    at = functools.partial(place, among=places)
    # Each variable is held as a sum of terms. A move that does not exist has the empty sum.
    move = defaultdict(list, {arc: [(1, next(number))] for arc in sorted(arcs)})
    edge = defaultdict(list, {pair: [(1, next(number))] for pair in edges})
    edge.update({(b, a): edge[a, b] for a, b in edges})
    last = {v: [(1, next(number))] for v in squares}
    first = {v: [(1, next(number))] if is_open else [] for v in squares}
    flow = {arc: [(2**bit, next(number)) for bit in range((n - 1).bit_length())] for arc in sorted(arcs)}
    moves_out, moves_in, flow_out, flow_in = (defaultdict[Place, Terms](list) for _ in range(4))
    for a, b in arcs:
        moves_out[a] += move[a, b]
        moves_in[b] += move[a, b]
        flow_out[a] += flow[a, b]
        flow_in[b] += flow[a, b]

    lines = [constraint(move[a, b] + move[b, a], edge[a, b], "=", 0) for a, b in edges]
    for v in squares:
        lines.append(constraint(moves_out[v] + (last[v] if is_open else []), [], "=", 1))
        lines.append(constraint(moves_in[v] + first[v], [], "=", 1))
        lines.append(constraint(flow_out[v] + [(n, last[v][0][1])], flow_in[v], "=", 1))
    for ends in [last, first] if is_open else [last]:
        lines.append(constraint([term for v in squares for term in ends[v]], [], "=", 1))
    lines += [constraint([(n - 1, move[arc][0][1])], flow[arc], ">=", 0) for arc in sorted(arcs)]

    if "start" in problem:
        lines.append(constraint(flow_in[at(problem["start"])], [], "=", 0))
    if "end" in problem:
        lines.append(constraint(last[at(problem["end"])], [], "=", 1))
    lines += [constraint(move[at(a), at(b)], [], "=", 1) for a, b in problem.get("given", [])]
    lines += [constraint(flow_in[at(v)], [], "=", step - 1) for step, v in problem.get("clues", [])]
    if "invariant" in problem:
        lines += [constraint(edge[image(problem, a), image(problem, b)], edge[a, b], ">=", 0) for a, b in edges]
    for a, b in problem.get("graph", {}).get("fixed", []):
        lines.append(constraint((move if problem["graph"]["directed"] else edge)[at(a), at(b)], [], "=", 1))
    lines += [constraint(edge[at(a), at(b)], [], "=", 0) for a, b in problem.get("avoid", [])]
    lines += [constraint(edge[at(a), at(b)], [], "=", 1) for a, b in problem.get("use", [])]
    begin, through = ([at(v) for v in problem.get(key, [])] for key in ("begin", "through"))
    require(not begin or begin[0] == at(problem.get("start", [])), "the beginning does not set out from the start")
    lines += [constraint(move[a, b], [], "=", 1) for a, b in itertools.pairwise(begin)]
    lines += [constraint(flow_in[b], flow_in[a], ">=", 1) for a, b in itertools.pairwise(through)]
    for axis in (0, 1) if problem.get("magic") else ():
        for line in ([v for v in squares if v[axis] == index] for index in sorted({v[axis] for v in squares})):
            lines.append(constraint(2 * [term for v in line for term in flow_in[v]], [], "=", len(line) * (n - 1)))
    for e, f in itertools.combinations(edges if problem.get("uncrossed") else [], 2):
        if separates(e, f) and separates(f, e):
            lines.append(constraint([], edge[e] + edge[f], ">=", -1))
    stored = json.dumps(problem, ensure_ascii=False, separators=(",", ":"))
    return [f"* #variable= {next(number) - 1} #constraint= {len(lines)}", f"* ktour-opb 1 {stored}", *lines]


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] in ("-h", "--help"):
        sys.exit(__doc__)
    with open(sys.stdin.fileno() if sys.argv[1] == "-" else sys.argv[1], encoding="utf-8-sig") as file:
        value, _ = json.JSONDecoder(object_pairs_hook=without_repeats).raw_decode(file.read().lstrip())
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in formula(value.get("problem", value)))
