"""Sliding-tile puzzles of any size.

A board is text in any form that the command line reads, a flat or nested list, a NumPy array, or a
record: a dict with `board` and any of `goal`, `size`, `metric` and `solution`. The blank is 0,
`"x"` or None. Bad input raises `ValueError`. Most functions take:

- `size`: `"4x3"`, `(4, 3)` or 4; width first. Only a flat list that is not square needs it.
- `goal`: `"last"` (1, 2, 3 … and then the blank), `"first"`, `"snail"`, or a board. By default it
  is the one that the input states, or else `"last"`.
- `metric`: `"stm"` counts single-tile moves, and `"mtm"` slides of a whole line of tiles. By
  default it is the one that the input states, or else `"stm"`.
- `pairs`, `skip_columns` and `skip_last`: see `Layout`.
- `time_limit`, `threads` and `memory`: see `tilegap`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, Unpack

from . import _draw, _native, _spread
from ._records import Moves, from_frame, moves_text, solutions_text
from ._result import Field, Replay, Result, Status
from ._settings import Time, seed_or_random

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "Answer", "Census", "Check", "Hint", "Layout", "Review", "Trials", "census", "check",
    "check_many", "compare", "data_set", "distances", "generate", "hint", "lower_bounds",
    "move_distances", "review", "review_many", "scramble", "shorten", "solve", "solve_many",
    "to_array",
]  # fmt: skip

Board: TypeAlias = "str | Sequence[Any] | NDArray[Any] | dict[str, Any]"
Boards: TypeAlias = "str | Iterable[Board] | NDArray[Any]"
Size: TypeAlias = str | int | tuple[int, int]
Distance: TypeAlias = int | tuple[int, int] | range | str
Metric: TypeAlias = Literal["stm", "mtm"]
Notation: TypeAlias = Literal["blank", "tile", "words", "number", "cell"]


class Layout(TypedDict, total=False):
    """The rarer options for reading boards."""

    pairs: bool
    """The boards come in twos: a start, then its goal."""
    skip_columns: int
    """The fields to ignore at the start of each line or list."""
    skip_last: int
    """The fields to ignore at its end."""


class Answer(Result):
    """What is known about a board after solving it."""

    __slots__ = ()

    board = Field[str]()
    """The board, with `/` between rows."""
    size = Field[str | None]()
    """Its size, if it is a single row and so has no `/`."""
    goal = Field[str]()
    """The solved board."""
    metric = Field[Metric]()
    """What counts as one move."""
    status = Field[Status]()
    """`optimal` and `unsolvable` are proofs; `solved` and `unknown` are what a limit left."""
    length = Field[int | None]()
    """The number of moves in the solution."""
    lower_bound = Field[int | None]()
    """No solution is shorter than this."""
    assumed_lower_bound = Field[int | None]()
    """The bound that was passed in, on which the result rests."""
    notation = Field[Notation]()
    """`blank` is `udlr`; `tile`, `R3D`; `words`, `up left`; `number`, `6 7 11`; `cell`, `2,3L`."""
    moves = Field[str | None]()
    """The solution."""
    solutions = Field[list[str] | None]()
    """With `all`, the shortest solutions."""
    more_solutions = Field[bool | None]()
    """With `all`, whether there are more than those."""
    reason = Field[str | None]()
    """Why the board is unsolvable, or which limit ended the search."""
    nodes = Field[int]()
    """The positions that the search generated."""
    seconds = Field[float]()
    """The time that it took."""

    def positions(self) -> list[list[list[int]]]:
        """The board and each position after it, as rows, up to the goal."""
        rules = (self._size(), None, self.metric, Layout())
        return _native.positions(self.board, rules, self.moves or "", self.notation)

    def svg(self) -> str:
        """A self-contained moving picture of the solution, for a board of up to 32x32."""
        return _native.board_svg(self.to_dict())

    def _size(self) -> tuple[int, int]:
        rows = self.board.split("/")
        return len(rows[0].split()), len(rows)

    def _repr_html_(self) -> str:
        width, height = self._size()
        is_small = 0 < (self.length or 0) * width * height <= 3 * _draw.MAX_CELLS
        steps = _draw.steps(self.positions()) if is_small else ""
        whose = "blank" if self.notation in ("blank", "words") else "tile"
        note = f"{whose} moves: {self.moves}" if self.moves else self.reason
        is_played = max(width, height) <= 32 and (self.length or 0) <= _draw.MAX_MOVES
        picture = self.svg() if is_played else _draw.grid(self.board)
        return _draw.figure(picture, str(self), note, steps)


class Check(Replay):
    """What some moves do to a board. It is true if they solve it."""

    __slots__ = ()

    board = Field[str]()
    """The board before them."""
    size = Field[str | None]()
    """Its size, if it is a single row and so has no `/`."""
    goal = Field[str]()
    """The solved board."""
    metric = Field[Metric]()
    """What counts as one move."""
    notation = Field[Notation]()
    """Whose moves they were taken for."""


class Hint(Answer):
    """A board's answer, and what each legal move is worth."""

    __slots__ = ()

    options = Field[list[dict[str, Any]]]()
    """Best first: the `move`, its `tile`, and the `status`, `length` and `lower_bound` after it."""

    def _repr_html_(self) -> str:
        return _draw.figure(_draw.grid(self.board), str(self), more=_draw.table(self.options))


class Review(Check):
    """A check, and what each of its legal moves was worth."""

    __slots__ = ()

    status = Field[Status]()
    """`optimal` if every distance is proved."""
    distances = Field[list[int] | None]()
    """The moves left before the first move and after each; None if no solution is known."""
    lower_bounds = Field[list[int] | None]()
    """If some of those are only the best found, the proved bound of each."""
    wasted = Field[int | None]()
    """The moves played, plus the moves left, less the fewest from the start."""
    mistakes = Field[list[int]]()
    """The numbers, from 1, of the moves that are proved to bring the goal no nearer."""
    ending = Field[str | None]()
    """The best way on from the first move that lost ground, or from an end short of the goal."""
    ending_after = Field[int | None]()
    """The number of moves that come before that."""
    reason = Field[str | None]()
    """The limit that left a distance unproved."""
    nodes = Field[int]()
    """The positions that the searches generated."""
    seconds = Field[float]()
    """The time that they took."""

    def _repr_html_(self) -> str:
        if not self.distances:
            return super()._repr_html_()
        note = self.ending and f"from move {(self.ending_after or 0) + 1}: {self.ending}"
        return _draw.figure(_draw.grid(self.board), str(self), note, _draw.curve(self.distances))


class Trials(Result):
    """How each algorithm fared on one board."""

    __slots__ = ()

    board = Field[str]()
    """The board, with `/` between rows."""
    size = Field[str | None]()
    """Its size, if it has one row."""
    goal = Field[str]()
    """The solved board."""
    metric = Field[Metric]()
    """What counts as one move."""
    status = Field[Status]()
    """The best verdict of any run."""
    length = Field[int | None]()
    """That run's length."""
    lower_bound = Field[int | None]()
    """That run's bound."""
    runs = Field[list[dict[str, Any]]]()
    """For each: `algorithm`, `heuristic`, `status`, `length`, `lower_bound`, `expanded`,
    `generated`, `bytes`, `seconds`, and the `reason` if a limit stopped it."""

    def _repr_html_(self) -> str:
        return _draw.figure(_draw.grid(self.board), str(self), more=_draw.table(self.runs))


class Census(Result):
    """How many positions lie at each distance from a goal."""

    __slots__ = ()

    counts = Field[list[int]]()
    """The number of positions at each distance, from 0."""
    total = Field[int]()
    """Their sum."""
    mean = Field[float | None]()
    """The mean distance."""
    hardest = Field[list[str] | None]()
    """Up to 1,000 of the boards at the greatest distance."""
    reason = Field[str | None]()
    """The limit that ended the count early, if one did."""
    goal = Field[str]()
    """The solved board."""
    metric = Field[Metric]()
    """What counts as one move."""

    def _repr_html_(self) -> str:
        most = max(self.counts)
        spans = ((str(d), 0.0, count / most, f"{count:,}") for d, count in enumerate(self.counts))
        return _draw.figure(_draw.bars(spans), str(self))


def solve(
    board: Board,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation = "blank",
    optimal: bool = False,
    lower_bound: int | None = None,
    all: bool = False,
    max_solutions: int = 10_000,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> Answer:
    """Find a shortest solution.

    Boards of up to 16 cells are solved to proof. Larger ones get the best solution found in five
    seconds, unless `optimal` asks for the proof. `lower_bound` goes on from what a stopped run
    proved, `all` lists every shortest solution, and `moves` chooses the notation.

    >>> solve([[4, 1, 2], [5, 0, 3]]).moves
    'lurrd'
    """
    wishes = (moves, optimal, lower_bound, max_solutions if all else None)
    limits = (time_limit, threads, memory)
    return Answer(_native.solve_board(board, (size, goal, metric, layout), wishes, limits))


def solve_many(
    boards: Boards,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation = "blank",
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    **layout: Unpack[Layout],
) -> list[Answer]:
    """Solve each of `boards` as `solve` does, on all cores, and return the answers in order.

    `boards` is an iterable, an array or DataFrame with one board for each index, or the text of a
    file. An `executor` gets them in tasks of `chunk_size` boards (by default, in at most 256
    tasks), and `threads` (then 1 by default) and `memory` are for each task.

    >>> [answer.length for answer in solve_many(["1 2/0 3", "2 1/3 0"])]
    [1, None]
    """
    boards, rules = from_frame(boards), (size, goal, metric, layout)
    if executor is None:
        wishes, limits = (moves, optimal, None, None), (time_limit, threads, memory)
        return Answer._each(_native.solve_boards(boards, rules, wishes, limits))
    work = partial(
        solve_many,
        time_limit=time_limit,
        moves=moves,
        optimal=optimal,
        threads=1 if threads is None else threads,
        memory=memory,
    )
    # Bad input is refused here, before the cluster has worked for an hour.
    work([])
    read = _native.read_boards(boards, rules)
    parts = (read[chunk.start : chunk.stop] for chunk in _spread.chunks(len(read), chunk_size))
    return [answer for answers in _spread.spread(executor, work, parts) for answer in answers]


def distances(
    boards: Boards,
    goal: Board | None = None,
    metric: Metric | None = None,
    *,
    size: Size | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> NDArray[np.int32]:
    """The proved fewest moves of each board, or -1 where there is no solution, on all cores.

    An array of N × cells, or of N × height × width, costs no Python object for each board.

    >>> distances([[1, 2, 0, 3], [2, 1, 3, 0]]).tolist()
    [1, -1]
    """
    from . import _arrays

    return _arrays.measure(
        from_frame(boards), (size, goal, metric, layout), "distances", (None, threads, memory)
    )


def lower_bounds(
    boards: Boards,
    goal: Board | None = None,
    metric: Metric | None = None,
    *,
    size: Size | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> NDArray[np.int32]:
    """As `distances`, but the solver's heuristic: it takes no search, and never overestimates."""
    from . import _arrays

    return _arrays.measure(
        from_frame(boards), (size, goal, metric, layout), "lower_bounds", (None, threads, memory)
    )


def move_distances(
    boards: Boards,
    goal: Board | None = None,
    metric: Metric | None = None,
    *,
    size: Size | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> NDArray[np.int32]:
    """As `distances`, but N × 4: the moves left after the blank's step `u`, `d`, `l` and `r`.

    A step that would leave the board has -1, and so has each step on an unsolvable board.

    >>> move_distances(["1 2 3/4 0 5"]).tolist()
    [[2, -1, 2, 0]]
    """
    from . import _arrays

    rules, limits = (size, goal, metric, layout), (None, threads, memory)
    return _arrays.measure(from_frame(boards), rules, "move_distances", limits).reshape(-1, 4)


def to_array(
    boards: Boards, *, size: Size | None = None, **layout: Unpack[Layout]
) -> NDArray[np.uint16]:
    """Boards of one size, in any form, as an array of N × height × width with 0 as the blank.

    >>> to_array(["1 2/x 3"]).tolist()
    [[[1, 2], [0, 3]]]
    """
    from . import _arrays

    return _arrays.stack(from_frame(boards), (size, None, None, layout))


def check(
    board: Board,
    solution: Moves | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation | None = None,
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> Check:
    """Replay `solution`, or a record's own. With `optimal`, compare it with the fewest moves.

    It is text or a list of moves. Upper-case letters and numbers are taken for the tiles' moves,
    and lower case, words and arrows for the blank's, unless `moves` says.

    >>> check("1 2/0 3", "d")
    <Check: move 1 (d) is illegal: the blank would leave the board>
    """
    rules, limits = (size, goal, metric, layout), (time_limit, threads, memory)
    return Check(_native.check_board(board, moves_text(solution), moves, rules, optimal, limits))


def check_many(
    boards: Boards,
    solutions: str | Iterable[Moves | None] | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation | None = None,
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> list[Check]:
    """Check each of `boards` as `check` does, on all cores.

    `solutions` has one for each board, as an iterable or as the lines of a text. Without it, the
    boards are records with a `solution`. Moves that cannot be read fail only their own check.

    >>> [bool(check) for check in check_many(["1 2/0 3", "1 0/3 2"], ["right", "oops"])]
    [True, False]
    """
    rules, limits = (size, goal, metric, layout), (time_limit, threads, memory)
    given = solutions_text(solutions)
    return Check._each(
        _native.check_boards(from_frame(boards), given, moves, rules, optimal, limits)
    )


def shorten(
    board: Board,
    solution: Moves | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> Answer:
    """Improve `solution`, which must be valid. The answer is never longer.

    >>> shorten("1 2/0 3", "udr").moves
    'r'
    """
    rules, limits = (size, goal, metric, layout), (time_limit, threads, memory)
    return Answer(_native.shorten(board, moves_text(solution), moves, rules, limits))


def hint(
    board: Board,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation = "blank",
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> Hint:
    """Solve as `solve` does, and find the moves left after each legal move, in one time limit.

    >>> [(option["move"], option["length"]) for option in hint("1 2 3/4 0 5").options]
    [('r', 0), ('l', 2), ('u', 2)]
    """
    rules, limits = (size, goal, metric, layout), (time_limit, threads, memory)
    return Hint(_native.hint_board(board, moves, rules, optimal, limits))


def review(
    board: Board,
    solution: Moves | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation | None = None,
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> Review:
    """Replay as `check` does, and find the moves left after each legal move, in one time limit.

    Boards of up to 16 cells get proved numbers. Larger ones get the best found in five seconds,
    unless `optimal` asks for the proofs.

    >>> review("1 2 3/4 0 5", "lrr").distances
    [1, 2, 1, 0]
    """
    rules, limits = (size, goal, metric, layout), (time_limit, threads, memory)
    return Review(_native.review_board(board, moves_text(solution), moves, rules, optimal, limits))


def review_many(
    boards: Boards,
    solutions: str | Iterable[Moves | None] | None = None,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    moves: Notation | None = None,
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> list[Review]:
    """Review each of `boards` on all cores, with `solutions` as for `check_many`.

    >>> [review.wasted for review in review_many(["1 2/0 3", "1 0/3 2"], ["r", "l"])]
    [0, 2]
    """
    rules, limits = (size, goal, metric, layout), (time_limit, threads, memory)
    given = solutions_text(solutions)
    return Review._each(
        _native.review_boards(from_frame(boards), given, moves, rules, optimal, limits)
    )


def compare(
    board: Board,
    goal: Board | None = None,
    metric: Metric | None = None,
    time_limit: Time | None = None,
    *,
    size: Size | None = None,
    memory: int | None = None,
    **layout: Unpack[Layout],
) -> Trials:
    """Solve a board of up to 64 cells by breadth-first search, A*, IDA* and others, in turn.

    Each run has one thread and `time_limit`, which is two seconds by default.

    >>> {run["length"] for run in compare("7 2 4/5 0 6/8 3 1").runs}
    {20}
    """
    rules, limits = (size, goal, metric, layout), (time_limit, None, memory)
    return Trials(_native.compare_board(board, rules, limits))


def scramble(
    scramble: Moves,
    size: Size | None = None,
    goal: Board = "last",
    *,
    moves: Notation | None = None,
) -> str:
    """The board that some moves make from the goal. `size` is the goal's by default, or else 4x4.

    As in cstimer they are the tiles' moves, unless they are `udlr` or `moves` says otherwise.

    >>> scramble("R2 D", "3x2")
    '0 2 3/1 4 5'
    """
    return _native.scramble(moves_text(scramble) or "", moves, (size, goal, None, {}))


def generate(
    size: Size | None = None,
    count: int = 1,
    seed: int | None = None,
    *,
    distance: Distance | None = None,
    unique: bool = False,
    goal: Board = "last",
    metric: Metric = "stm",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> list[str]:
    """Random boards: uniform over the solvable ones, or proved `distance` moves from the goal.

    `size` is the goal's by default, or else 4x4. A seed gives the command line's boards. If a
    board at `distance` is not found in a minute, or in `time_limit`, raises `TimeoutError`.
    For a range of distances and for `unique`, see `data_set`.

    >>> distances(generate("3x3", count=2, distance=20)).tolist()
    [20, 20]
    """
    text = None if distance is None else _distance_text(distance)
    wishes, limits = (count, seed_or_random(seed), text, unique), (time_limit, threads, memory)
    return _native.generate_boards((size, goal, metric, {}), wishes, limits)


def data_set(
    size: Size | None = None,
    count: int = 1,
    seed: int | None = None,
    *,
    distance: Distance,
    unique: bool = False,
    goal: Board = "last",
    metric: Metric = "stm",
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> tuple[NDArray[np.uint16], NDArray[np.int32]]:
    """The boards of `generate` as an array of N × height × width, and their proved distances.

    They are spread evenly over `distance`, nearest first: `(1, 60)`, `"1..60"` and `range(1, 61)`
    are the same. With `unique` no board comes twice, and a distance that has too few gives them
    all. If the whole range has too few, there is a warning.

    >>> boards, labels = data_set("3x3", 8, distance=(1, 3), unique=True)
    >>> boards.shape, labels.tolist()
    ((8, 3, 3), [1, 1, 2, 2, 2, 3, 3, 3])
    """
    import numpy as np

    wishes = (count, seed_or_random(seed), _distance_text(distance), unique)
    rules, limits = (size, goal, metric, Layout()), (time_limit, threads, memory)
    tiles, labels, shape = _native.generate_arrays(rules, wishes, limits)
    return np.frombuffer(tiles, np.uint16).reshape(-1, *shape), np.frombuffer(labels, np.int32)


def _distance_text(distance: Distance) -> str:
    if isinstance(distance, range) and distance.step == 1:
        distance = (distance.start, distance.stop - 1)
    return "..".join(map(str, distance)) if isinstance(distance, tuple | list) else str(distance)


def census(
    size: Size,
    goal: Board = "last",
    metric: Metric = "stm",
    time_limit: Time | None = None,
    *,
    threads: int | None = None,
    memory: int | None = None,
) -> Census:
    """Count the positions at each distance. A size that cannot fit in memory is refused at once.

    >>> census("2x2").counts
    [1, 2, 2, 2, 2, 2, 1]
    """
    return Census(_native.census((size, goal, metric, {}), (time_limit, threads, memory)))
