"""Knight's tours, and Hamiltonian paths and cycles of any graph, with every answer checkable.

>>> import ktour
>>> answer = ktour.solve(8, closed=True)
>>> answer.status, len(answer.tour)
('found', 64)

The functions follow the commands of the ``ktour`` program, and their keywords are named after its flags. Rows and
columns count from 0 at the top left. `Problem` describes the boards and graphs that they take.
"""

from ._count import Count, count, tours
from ._formula import Formula, encode
from ._graph import Graph
from ._native import VERSION, UnknownError
from ._problem import Problem
from ._proof import Proof
from ._puzzle import Hint, Puzzle, hint, puzzle
from ._reach import Distances, Route, distances, reach
from ._result import Result
from ._slide import SlideAnswer, make_tray, slide
from ._solve import Answer, Obstruction, solve
from ._tour import Tour
from ._verify import Verdict, verify

__version__ = VERSION
del VERSION

__all__ = [
    "Answer",
    "Count",
    "Distances",
    "Formula",
    "Graph",
    "Hint",
    "Obstruction",
    "Problem",
    "Proof",
    "Puzzle",
    "Result",
    "Route",
    "SlideAnswer",
    "Tour",
    "UnknownError",
    "Verdict",
    "count",
    "distances",
    "encode",
    "hint",
    "make_tray",
    "puzzle",
    "reach",
    "slide",
    "solve",
    "tours",
    "verify",
]
