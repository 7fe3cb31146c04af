"""What all results share: the JSON's fields as attributes, pickling and comparison."""

import copy
import gc
from typing import Any, Generic, Literal, Self, TypeVar, overload

from . import _draw
from ._native import Report

T = TypeVar("T")
Status = Literal["optimal", "solved", "unsolvable", "unknown"]


class Field(Generic[T]):
    """An attribute of a result. One that the JSON leaves out is None."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> Self: ...
    @overload
    def __get__(self, result: "Result", owner: type) -> T: ...
    def __get__(self, result: "Result | None", owner: type) -> Any:
        return self if result is None else result._report.field(self._name)


class _Unpickled:
    """Stands in for a native report."""

    def __init__(self, fields: dict[str, Any], summary: str) -> None:
        self._fields, self._summary = fields, summary

    def fields(self) -> dict[str, Any]:
        return copy.deepcopy(self._fields)

    def field(self, name: str) -> Any:
        return self._fields.get(name)

    def summary(self) -> str:
        return self._summary


class Result:
    """A read-only result. Its fields become Python objects when they are asked for."""

    __slots__ = ("_report",)

    def __init__(self, report: Report | _Unpickled) -> None:
        self._report = report

    @classmethod
    def _each(cls, reports: list[Report]) -> list[Self]:
        # Results make no cycles, yet the collector would take longer over them than the solver did.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return [*map(cls, reports)]
        finally:
            if was_collecting:
                gc.enable()

    def to_dict(self) -> dict[str, Any]:
        """The fields, as the command line's `--json` has them."""
        return self._report.fields()

    def __reduce__(self) -> tuple[type[Self], tuple[_Unpickled]]:
        return type(self), (_Unpickled(self._report.fields(), str(self)),)

    def __eq__(self, other: object) -> bool:
        """Whether two results say the same, whatever work and time they took."""
        if not isinstance(other, type(self)):
            return NotImplemented
        effort = {"nodes": None, "seconds": None}
        return self._report.fields() | effort == other._report.fields() | effort

    def __str__(self) -> str:
        return self._report.summary()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"


class Replay(Result):
    """What the checks of both puzzles share. It is true if the solution is valid."""

    __slots__ = ()

    valid = Field[bool]()
    """Whether the moves are legal and end at the goal."""
    verdict = Field[Literal["valid", "illegal", "unfinished", "unreadable"]]()
    """Whether they do, or how they fail. `check_many` gives `unreadable` where `check` raises."""
    length = Field[int]()
    """The number of legal moves."""
    illegal_move = Field[int | None]()
    """The number, from 1, of the first illegal move."""
    message = Field[str]()
    """The verdict as a sentence."""
    end = Field[str]()
    """The position after the last legal move."""
    shortest = Field[bool | None]()
    """With `optimal`, whether no solution is shorter; None if a limit left that open."""
    optimum = Field[int | None]()
    """With `optimal`, the fewest moves."""
    lower_bound = Field[int | None]()
    """With `optimal`, a length that no solution beats."""

    def __bool__(self) -> bool:
        return self.valid

    def _repr_html_(self) -> str:
        return _draw.figure(_draw.grid(self.end) if self.end else "", str(self))
