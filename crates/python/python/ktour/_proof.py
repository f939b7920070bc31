"""Proofs that there is no tour."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from . import _native
from ._problem import Problem, wrap
from ._types import FilePath, Limits, Source, Unpack


@dataclass(frozen=True, repr=False)
class Proof:
    """An argument that a problem has no tour, from ``solve(..., proof=True)`` or from `Proof.load`.

    Attributes:
        text: The proof, as ``ktour check`` reads it.
        problem: What it is about. Look at this if the proof comes from someone else. A loaded proof knows the nodes
            of a graph only by their names.
    """

    text: str
    problem: Problem

    @classmethod
    def load(cls, proof: Source) -> Proof:
        """Reads a proof from a path, or from a file's content. It shows nothing until `check` accepts it."""
        text, problem = _native.read_proof(proof)
        return cls(text, wrap(problem))

    def check(self, **limits: Unpack[Limits]) -> Literal[True]:
        """Runs the proof checker, which shares no search with the solver.

        Raises:
            ValueError: If the proof is wrong, or is not about its `problem`.
            UnknownError: If a limit is reached first.
        """
        _native.check_proof(self.text, self.problem._native, {**limits})
        return True

    def save(self, path: FilePath) -> None:
        """Writes the proof to a file, compressed if its name ends in .gz."""
        _native.save_bytes(path, self.text.encode())

    def save_certificate(self, formula: FilePath, refutation: FilePath, **limits: Unpack[Limits]) -> None:
        """Writes the problem as OPB and the proof in VeriPB's format, for ``veripb FORMULA REFUTATION`` to confirm."""
        _native.save_certificate(self.text, formula, refutation, {**limits})

    def __repr__(self) -> str:
        return f"<Proof that there is no {self.problem}>"
