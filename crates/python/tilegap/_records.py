"""Dicts, DataFrames and lists of moves, in the forms that the native half reads."""

from collections.abc import Iterable
from typing import Any, TypeAlias

Moves: TypeAlias = str | Iterable[str | int]


def to_json(record: dict[Any, Any]) -> str:
    """A record as text, with any arrays in it as lists."""
    import json

    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    return json.dumps({str(name): value for name, value in record.items()}, default=plain)


def from_frame(puzzles: Any) -> Any:
    """A DataFrame of records as its CSV text, and one of cells as an array."""
    if not hasattr(puzzles, "columns"):
        return puzzles
    import csv
    import io

    array = puzzles.to_numpy()
    names = [str(name) for name in puzzles.columns]
    is_numeric = array.dtype.kind in "iuf" and not any(_is_field(name) for name in names)
    if is_numeric or (all(name.isdigit() for name in names) and len(names) > 1):
        return array
    if len(names) == 1:
        return [str(cell) if isinstance(cell, int) else cell for cell in map(_cell, array[:, 0])]
    text = io.StringIO()
    csv.writer(text).writerows([names, *([_cell(value) for value in row] for row in array)])
    return text.getvalue()


def _is_field(name: str) -> bool:
    return "goal" in name.lower() or name.lower() in ("board", "start", "state")


def _cell(value: Any) -> Any:
    """A cell as it was before an empty neighbour made its column one of floats."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if _is_missing(value) else value


def _is_missing(value: object) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>")


def moves_text(moves: Moves | None) -> str | None:
    """A list of moves as text."""
    return moves if moves is None or isinstance(moves, str) else " ".join(map(str, moves))


def solutions_text(solutions: str | Iterable[Moves | None] | None) -> str | list[str] | None:
    """Each solution as text. A missing one has no moves."""
    if solutions is None or isinstance(solutions, str):
        return solutions
    cells = ([moves] if isinstance(moves, int) else moves for moves in map(_cell, solutions))
    return [moves_text(moves) or "" for moves in cells]
