"""Boards as NumPy arrays. This is imported on first use, because NumPy is slow to import."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native

Rules: TypeAlias = tuple[object, object, str | None, Mapping[str, object]]


def stack(boards: object, rules: Rules) -> NDArray[np.uint16]:
    """Any boards of one size, as N × height × width."""
    tiles, shape = _native.pack_boards(boards, rules)
    return np.frombuffer(tiles, np.uint16).reshape(shape)


def measure(
    boards: Any,
    rules: Rules,
    wanted: Literal["lower_bounds", "distances", "move_distances"],
    limits: tuple[None, int | None, int | None],
) -> NDArray[np.int32]:
    """The `wanted` numbers of all the boards, end to end."""
    array = None if rules[3] else _plain(boards)
    if array is None:
        return np.frombuffer(_native.measure_records(boards, rules, wanted, limits), np.int32)
    if not len(array):
        return np.zeros(0, np.int32)
    # The first board settles the size, or earns the error that says why none fits.
    _, height, width = stack(array[:1], rules).shape
    rules = ((width, height), *rules[1:])
    return np.frombuffer(_native.measure_boards(array.tobytes(), rules, wanted, limits), np.int32)


def _plain(boards: Any) -> NDArray[np.uint16] | None:
    """The short cut for an array of whole numbers that fit."""
    if not hasattr(boards, "__array__"):
        return None
    array = np.asarray(boards)
    if array.ndim == 1 and array.size and array.dtype.kind in "iuf":
        raise ValueError("an array of boards is N × cells or N × height × width, but this is flat")
    if array.ndim not in (2, 3) or array.dtype.kind not in "iuf":
        return None
    with np.errstate(invalid="ignore"):
        tiles = array.astype(np.uint16, copy=False)
    return tiles if np.can_cast(array.dtype, np.uint16) or (tiles == array).all() else None
