"""Boards, and every task on them."""

import gzip
import itertools
import json
import random
import subprocess
from pathlib import Path

import ktour
import networkx
import numpy
import pandas
import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

KLOTSKI = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n\n....\n....\n....\n.AA.\n.AA.\n"


def is_leap(a, b):
    return sorted(abs(x - y) for x, y in zip(a, b, strict=True))[-2:] == [1, 2]


def is_tour(tour, squares):
    return sorted(tour) == sorted(squares) and all(map(is_leap, tour, tour[1:]))


def cells(*sides):
    return list(itertools.product(*map(range, sides)))


def test_every_form_of_a_board_states_the_same_problem():
    text = "..#..\n.....\n#....\n"
    mask = numpy.array([[mark == "." for mark in line] for line in text.split()])
    Path("map.txt").write_text(text)
    Path("wide.txt").write_text(text.replace("\n", "\r\n"), encoding="utf-16")
    forms = [text, text.encode(), "map.txt", Path("wide.txt"), mask, mask.tolist(), list(mask), pandas.DataFrame(mask)]
    forms += [numpy.asfortranarray(mask), [list(row) for row in mask]]
    wanted = ktour.Problem((3, 5), holes=[(0, 2), "a1"])
    assert [ktour.Problem(form) for form in forms] == [wanted] * len(forms)
    assert wanted == ktour.Problem("3x5", holes=numpy.argwhere(~mask)) != ktour.Problem(mask.T)
    assert ktour.Problem(numpy.int64(8)) == ktour.Problem([8, 8])


def test_tours_are_legal_and_keep_their_demands():
    tour = ktour.solve((5, 8), closed=True, start="a1", use=[((2, 2), (0, 3))], avoid=["c1-e2"]).tour
    assert is_tour(tour, cells(5, 8)) and is_leap(tour[0], tour[-1]) and tour[0] == (4, 0)
    assert abs(tour.index((2, 2)) - tour.index((0, 3))) == 1 != abs(tour.index((4, 2)) - tour.index((3, 4)))
    tour = ktour.solve(6, begin="a6 b4", through=[(5, 5), (3, 3)], end=(0, 1)).tour
    assert tour[:2] + tour[-1:] == [(0, 0), (2, 1), (0, 1)] and tour.index((5, 5)) < tour.index((3, 3))
    tour = ktour.solve(numpy.ones((3, 4, 5), bool), start=(2, 3, 4)).tour
    assert is_tour(tour, cells(3, 4, 5)) and tour[0] == (2, 3, 4)
    assert is_tour(ktour.solve(100).tour, cells(100, 100))


def test_published_counts():
    assert ktour.count(6, closed=True).count == 9862
    assert (ktour.count(5).directed, ktour.count(5, up_to_symmetry=True).count) == (1728, 112)
    assert ktour.count(12, piece="wazir", closed=True).count == 1076226888605605706
    none = ktour.count(4)
    assert (none.status, none.count, bool(none)) == ("none", 0, False)
    parts = [tuple(tour) for part in (1, 2) for tour in ktour.tours(5, shard=(part, 2))]
    assert len(parts) == len(set(parts)) == 864
    assert list(ktour.tours(5, sample=5, seed=1)) == list(ktour.tours(5, sample=5, seed=1))


def test_unknown_never_passes_for_none():
    for result in (ktour.solve(8, engine="sat", timeout=0), ktour.count(8, timeout=0), ktour.slide(KLOTSKI, timeout=0)):
        assert (result.status, result.code) == ("unknown", "timeout")
        with pytest.raises(ktour.UnknownError):
            bool(result)
    listing = ktour.tours(8, timeout=0.05)
    for _ in range(2):
        with pytest.raises(ktour.UnknownError):
            list(listing)
    assert len(ktour.solve(4, engine="warnsdorff", no_presolve=True, attempts=3).walk) < 16


def test_the_method_is_chosen_as_by_the_flags():
    assert ktour.solve(5, encoding="crt").engine == "sat"
    assert ktour.solve(5, solver_cmd="cadical -q").engine == "sat"
    assert ktour.solve(6, engine="cp", stats=True).stats["nodes"] > 0
    assert ktour.solve(6, seed=1, threads=1).tour == ktour.solve(6, seed=1, threads=1, stats=True).tour
    with pytest.raises(ValueError, match="encoding= is for engine='sat', and does not go with engine='cp'"):
        ktour.solve(5, engine="cp", encoding="crt")


def test_verdicts_name_the_fault():
    tour = ktour.solve(5, start=(0, 0)).tour
    assert ktour.verify(iter(tour), 5) and ktour.verify(numpy.array(tour), 5).tour == tour
    assert ktour.verify(tour[:5], 5, partial=True) and not ktour.verify(tour[:5], 5)
    assert not ktour.verify(tour, closed=True) and not ktour.verify([*tour, tour[0]], 5) and not ktour.verify([], 5)
    off = ktour.verify([(0, 0), (-1, 2)], 5)
    assert (off.code, off.step) == ("off-board", 2)
    assert ktour.verify([0, 1, 2, 0], networkx.cycle_graph(3)) and not ktour.verify(
        [0, 1, 2, 0], networkx.path_graph(3)
    )


@pytest.mark.parametrize("name", ["tour.txt", "tour.json", "tour.moves"])
def test_a_saved_tour_is_read_back(name):
    tour = ktour.solve((5, 6), holes=[(0, 0), (0, 1)], start=(2, 2)).tour
    tour.save(name)
    assert ktour.verify(name, start=(2, 2)).tour == tour
    assert not ktour.verify(name, end=tour[3])
    assert subprocess.run(["ktour", "verify", name]).returncode == 0


def test_a_proof_is_checked_by_others_and_a_wrong_one_raises():
    proof = ktour.solve(11, piece="giraffe", proof=True).proof
    proof.save("why.proof")
    assert ktour.Proof.load("why.proof") == proof
    subprocess.run(["ktour", "check", "why.proof", "--strict", "--board", "11", "--piece", "giraffe"], check=True)
    ktour.solve(5, closed=True, proof=True).proof.save_certificate("no.opb", "no.pbp")
    subprocess.run(["veripb", "no.opb", "no.pbp"], check=True)
    forged = ktour.solve(5, closed=True, proof=True).proof.text.replace('"rows":5', '"rows":6')
    for wrong in (ktour.Proof.load(forged), ktour.Proof(proof.text, ktour.Problem(8))):
        with pytest.raises(ValueError, match="^proof"):
            wrong.check()


@pytest.mark.parametrize("encoding", ["textbook", "step", "binary", "lfsr", "crt", "elimination"])
def test_the_models_of_a_formula_are_the_tours(encoding):
    formula, tours = ktour.encode((3, 4), encoding=encoding, break_symmetry="none"), set()
    formula.save("tour.cnf.gz")
    assert formula.clauses == CNF(from_string=gzip.decompress(Path("tour.cnf.gz").read_bytes()).decode()).clauses
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            model = solver.get_model()
            tour = formula.decode([*model, formula.variables + 5])
            tours.add(tuple(tour))
            placed = [literal for (square, step), literal in formula.at.items() if tour[step - 1] == square]
            made = [formula.move[move] for move in itertools.pairwise(tour)] if formula.move else []
            assert placed + made and set(placed + made) <= set(model)
            solver.add_clause([-literal for literal in placed + made])
    assert len(tours) == 16 and all(is_tour(tour, cells(3, 4)) for tour in tours)
    rng = random.Random(0)
    for share in (0, 0.05, 0.2, 0.5, 1) * 20:
        with pytest.raises(ValueError, match="^model"):
            formula.decode([variable for variable in range(1, formula.variables + 1) if rng.random() < share])


def test_distances_agree_with_networkx():
    holes = {(1, 2), (3, 3), (4, 0)}
    squares = [square for square in cells(5, 7) if square not in holes]
    graph = networkx.Graph(pair for pair in itertools.combinations(squares, 2) if is_leap(*pair))
    wanted = networkx.shortest_path_length(graph, (0, 0))
    assert ktour.distances((0, 0), (5, 7), holes=holes).moves == wanted == ktour.distances((0, 0), graph).moves
    for square, moves in wanted.items():
        route = ktour.reach((0, 0), square, (5, 7), holes=holes)
        assert route.moves == moves == len(route.path) - 1 and networkx.is_path(graph, route.path)
    assert ktour.reach("a1", "h8", within=5).code == "too-far"
    assert ktour.reach((0, 0), (-1, -1), "infinite", exactly=4).path[-1] == (-1, -1)


def test_hints_lead_to_the_only_solution_of_a_puzzle():
    puzzle = ktour.puzzle(5, level="easy", seed=3)
    assert list(ktour.tours(5, clues=puzzle.clues)) == [puzzle.solution]
    clues = dict(puzzle.clues)
    while (hint := ktour.hint(puzzle.grid, clues=clues)).step:
        clues[hint.step] = hint.square
    assert [clues[step] for step in range(1, 26)] == puzzle.solution
    drawn = ktour.puzzle(5)
    assert ktour.puzzle(5, seed=drawn.seed) == drawn and not ktour.puzzle(4)


def test_sliding_puzzles_have_their_published_lengths():
    answer = ktour.slide(KLOTSKI)
    assert (answer.moves, len(answer.solution), answer.optimal) == (81, 81, True)
    assert ktour.slide(KLOTSKI, metric="steps").moves == 116 and json.loads(answer.json)["moves"] == 81
    assert ktour.slide("W.W\n...\nB.B\n\nB.B\n...\nW.W\n", piece="knight").moves == 16
    assert not ktour.slide("AB\n\nBA\n")
    for made in (ktour.make_tray((4, 4), (5, 20)), ktour.slide("AB.\n.C.\n\n..A\n...\n", hardest=True)):
        assert ktour.slide(made.tray).moves == made.moves


def test_a_written_list_is_read_back_in_place():
    path = [(1, 1), (2, 3)]
    assert ktour.verify(ktour.Tour(path, ktour.Problem(8)).text("list"), 8, partial=True).tour == path


def test_no_clause_is_empty():
    clauses = ktour.encode(3, closed=True).clauses
    assert all(clauses) and not Cadical195(bootstrap_with=clauses).solve()
