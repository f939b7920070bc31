"""The package as a whole: pickles, threads, signals, notebooks, the command, the types and the manual."""

import doctest
import json
import multiprocessing
import pickle
import re
import signal
import subprocess
import sys
import threading
from importlib import metadata
from pathlib import Path
from xml.etree import ElementTree

import ktour
import networkx
import pytest
from IPython.core.formatters import DisplayFormatter

DRAWN = {
    "tour": lambda: ktour.solve(6).tour,
    "answer": lambda: ktour.solve(networkx.grid_2d_graph(3, 3)),
    "obstruction": lambda: ktour.solve((4, 8), closed=True).obstruction,
    "none": lambda: ktour.solve(networkx.star_graph("abcd"), proof=True),
    "longest": lambda: ktour.solve(4, longest=True),
    "problem": lambda: ktour.Problem((2, 3, 4), holes=[(1, 1, 1)], start=(0, 0, 0)),
    "distances": lambda: ktour.distances("a1", within=2),
    "puzzle": lambda: ktour.puzzle(5, seed=1),
    "slide": lambda: ktour.slide("AB.\n...\n\n..A\n...\n"),
    "stuck": lambda: ktour.slide("AB\n\nBA\n"),
}


@pytest.mark.parametrize("name", DRAWN)
def test_results_draw_themselves_before_and_after_a_pickle(name):
    result = DRAWN[name]()
    copy = pickle.loads(pickle.dumps(result))
    shown, _ = DisplayFormatter().format(result)
    assert ElementTree.fromstring(shown["image/svg+xml"]).tag.endswith("svg")
    assert copy == result and copy.draw().decode() == shown["image/svg+xml"]
    assert result.draw("png", style="print", no_caption=True).startswith(b"\x89PNG")


def test_an_obstruction_is_drawn_as_the_program_draws_it():
    subprocess.run(["ktour", "solve", "4x8", "--closed", "--origin", "0", "-o", "why.svg"])
    assert ktour.solve((4, 8), closed=True).draw() == Path("why.svg").read_bytes()


def test_what_has_no_picture_is_shown_as_text():
    tour = ktour.solve(5).tour
    tour[3] = tour[0]
    for result in (tour, ktour.solve(8, engine="sat", timeout=0)):
        assert list(DisplayFormatter().format(result)[0]) == ["text/plain"]


def test_other_results_survive_a_pickle():
    for result in (
        ktour.count(5),
        ktour.reach("a1", "h8"),
        ktour.verify([(0, 0)], 1),
        ktour.hint("1 . 3\n", piece="king"),
    ):
        assert pickle.loads(pickle.dumps(result)) == result
    formula = ktour.encode(3, encoding="crt")
    assert pickle.loads(pickle.dumps(formula)).clauses == formula.clauses
    formula.clauses.append([1])
    assert pickle.loads(pickle.dumps(formula)).clauses[-1] == [1]


def test_a_pool_of_processes_shares_the_work():
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        answers = pool.map(ktour.solve, [ktour.Problem(side, closed=True) for side in range(4, 9)])
    assert list(map(bool, answers)) == [False, False, True, False, True]


def test_a_search_lets_other_threads_run():
    # The outside solver can end only after this thread has written to it.
    subprocess.run(["mkfifo", "answer"], check=True)
    answers = []
    command = "sh -c 'cat answer' {cnf}"
    search = threading.Thread(target=lambda: answers.append(ktour.solve(5, solver_cmd=command, timeout=60)))
    search.start()
    Path("answer").write_text("s UNSATISFIABLE\n")
    search.join()
    assert answers[0].evidence == "unverified"


@pytest.mark.parametrize(
    "call",
    [
        "count(8)",
        "solve(30, optimize='turns', timeout=1e6)",
        "solve(14, encoding='textbook')",
        "tours(8, sample=1).__next__()",
    ],
)
def test_ctrl_c_ends_a_search_and_leaves_the_package_working(call):
    script = f"""
import ktour, signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    ktour.{call}
except KeyboardInterrupt:
    print(ktour.count(5).count)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60).stdout == "864\n"


@pytest.mark.parametrize("command", [["ktour"], [sys.executable, "-m", "ktour"]])
def test_the_command_is_the_whole_program(command):
    def run(*args):
        return subprocess.run([*command, *args], capture_output=True, text=True)

    assert ktour.verify(run("solve", "8").stdout, 8)
    assert [run("solve", "4").returncode, run("solve", "--wrong").returncode] == [1, 2]
    assert run("--version").stdout == f"ktour {ktour.__version__}\n"
    assert run("bench", "5..6", "-o", "out").returncode == 0
    assert [json.loads(line)["status"] for line in Path("out/runs.jsonl").read_text().splitlines()] == ["found"] * 2


def test_ctrl_c_ends_the_command():
    with subprocess.Popen(["ktour", "list", "8"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.readline()
        program.send_signal(signal.SIGINT)
        _, errors = program.communicate(timeout=60)
    assert program.returncode in (130, -signal.SIGINT) and b"Traceback" not in errors


def test_the_installed_package_needs_no_other():
    assert "site-packages" in ktour.__file__ and not metadata.requires("ktour")
    script = "import ktour, sys; ktour.solve({1: [2], 2: [1]}); ktour.solve([[True]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "networkx", "typing_extensions"} & set(loaded)
    assert all(getattr(ktour, name).__doc__ for name in ktour.__all__)


def test_the_stubs_match_the_module_and_catch_a_mistake():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "ktour._native"], check=True)
    Path("use.py").write_text("import ktour\nn: int | None = ktour.count(5).count\nktour.solve(8, colsed=True)\n")
    report = subprocess.run([sys.executable, "-m", "mypy", "--strict", "use.py"], capture_output=True, text=True).stdout
    assert "use.py:3" in report and "Found 1 error" in report


def test_the_examples_of_the_manual_run():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text()
    examples = "\n".join([ktour.__doc__, *re.findall(r"```pycon\n(.*?)```", page, re.DOTALL)])
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 and attempted > 30


def test_ctrl_c_leaves_an_earlier_file_whole():
    Path("tour.cnf.gz").write_text("earlier")
    script = """
import ktour, os, signal
formula = ktour.encode(40)
def interrupt(*_):
    if len(os.listdir()) > 1:
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise KeyboardInterrupt
signal.signal(signal.SIGALRM, interrupt)
signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
formula.save("tour.cnf.gz")
"""
    assert b"KeyboardInterrupt" in subprocess.run([sys.executable, "-c", script], capture_output=True).stderr
    assert Path("tour.cnf.gz").read_text() == "earlier"
