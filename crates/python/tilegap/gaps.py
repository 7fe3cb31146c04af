"""The patience games Gap and Gaps (Montana).

A deal is text in any form that the command line reads, four rows of cards as lists or an array,
or Solvitaire's JSON as a dict. A card is `27`, `"7H"` or `"10♠"`, and a gap is `"-"`, 0 or None.
Bad input raises `ValueError`.

`rules` is `"gap"`, `"basic"` or `"one-deal"`. Unless the input states them, a deal of numeric
cards is `"gap"`, and one of named cards `"one-deal"`. For `time_limit`, `threads` and `memory`, see
`tilegap`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from . import _draw, _native, _spread
from ._records import Moves, from_frame, moves_text, solutions_text
from ._result import Field, Replay, Result, Status
from ._settings import Time, seed_or_random

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray

__all__ = [
    "Answer",
    "Check",
    "Odds",
    "Review",
    "check",
    "check_many",
    "generate",
    "odds",
    "review",
    "solve",
    "solve_many",
]

Deal: TypeAlias = "str | Sequence[Any] | NDArray[Any] | dict[str, Any]"
Rules: TypeAlias = Literal["gap", "basic", "one-deal"]
Move = TypedDict("Move", {"card": str, "from": Sequence[int], "to": Sequence[int]})


class Line(TypedDict):
    """The play that puts the most cards in their final runs, and whether that is proved."""

    placed: int
    proved: bool
    moves: list[Move]
    solution: str


class Answer(Result):
    """What is known about a deal after solving it."""

    __slots__ = ()

    deal = Field[str]()
    """The table as it lies when play starts, with `/` between rows."""
    rules = Field[Rules]()
    """The game."""
    status = Field[Status]()
    """`optimal` and `unsolvable` are proofs; `solved` is a win, and `unknown` what a limit left."""
    length = Field[int | None]()
    """The number of moves in the win."""
    lower_bound = Field[int | None]()
    """No win is shorter than this."""
    moves = Field[list[Move] | None]()
    """Each move's card, and its row and column before and after, counted from 1."""
    solution = Field[str | None]()
    """The cards moved, as `check` reads them."""
    best = Field[Line | None]()
    """With `best`, the best line of a deal that was not won."""
    reason = Field[str | None]()
    """The limit that ended the search, if one did."""
    nodes = Field[int]()
    """The positions that the search generated."""
    seconds = Field[float]()
    """The time that it took."""

    def svg(self) -> str:
        """A self-contained moving picture of the win, or else of the best line."""
        return _native.deal_svg(self.to_dict())

    def _repr_html_(self) -> str:
        note = f"moves: {self.solution}" if self.solution else self.reason
        if self.best:
            note = f"the best line places {self.best['placed']} cards: {self.best['solution']}"
        return _draw.figure(self.svg(), f"{self} ({self.rules} rules)", note)


class Check(Replay):
    """What some moves do to a deal. It is true if they win."""

    __slots__ = ()

    deal = Field[str]()
    """The table before them."""
    rules = Field[Rules]()
    """The game."""


class Review(Check):
    """A `Check` that also says how long the game could still be won."""

    __slots__ = ()

    status = Field[Status]()
    """`solved` if the deal could be won, `unsolvable` if not, and `unknown` if a limit came."""
    losing_move = Field[int | None]()
    """The number, from 1, of the move that is proved to have lost a winnable game."""
    losing_card = Field[str | None]()
    """That move."""
    lost_after = Field[int | None]()
    """The fewest of the moves after which the game is proved lost."""
    ending_after = Field[int | None]()
    """The most of the moves after which a win is known."""
    ending = Field[str | None]()
    """That win."""
    reason = Field[str | None]()
    """The limit that ended the search, if one did."""
    nodes = Field[int]()
    """The positions that the search generated."""
    seconds = Field[float]()
    """The time that it took."""

    def _repr_html_(self) -> str:
        note = self.ending and f"to win from move {(self.ending_after or 0) + 1}: {self.ending}"
        return _draw.figure(_draw.grid(self.deal), str(self), note)


class Odds(Result):
    """The verdicts on a run of random deals."""

    __slots__ = ()

    rules = Field[Rules]()
    """The game."""
    ranks = Field[int]()
    """The highest rank."""
    seed = Field[int]()
    """The seed, which repeats the run."""
    skip = Field[int]()
    """The seed's deals that come before the run."""
    count = Field[int]()
    """The number of deals."""
    won = Field[int]()
    """Those for which a win was found."""
    lost = Field[int]()
    """Those proved to have none."""
    unknown = Field[int]()
    """Those that a limit left undecided."""
    low = Field[float]()
    """The low end of a 95% interval for the winnable share, with unknown deals as lost."""
    high = Field[float]()
    """Its high end, with unknown deals as won."""

    def _repr_html_(self) -> str:
        note = f"{self.rules} rules, {self.ranks} ranks, seed {self.seed}"
        return _draw.figure(_draw.bars([("0%", self.low, self.high, "100%")]), str(self), note)


def solve(
    deal: Deal,
    rules: Rules | None = None,
    time_limit: Time | None = None,
    *,
    optimal: bool = False,
    best: bool = False,
    threads: int | None = None,
    memory: int | None = None,
) -> Answer:
    """Win a deal, or prove that it is lost.

    Up to 7 ranks, the win has the fewest moves. Larger deals stop at a win or after a minute,
    unless `optimal` asks for the fewest. For a deal that is not won, `best` finds the play that
    puts the most cards in their final runs.

    >>> solve("- 2C/2H -/2S -/2D -").solution
    '2C@1'
    """
    return Answer(_native.solve_deal(deal, rules, (optimal, best), (time_limit, threads, memory)))


def solve_many(
    deals: str | Iterable[Deal],
    rules: Rules | None = None,
    time_limit: Time | None = None,
    *,
    optimal: bool = False,
    best: bool = False,
    threads: int | None = None,
    memory: int | None = None,
) -> list[Answer]:
    """Solve each deal of an iterable, or of a file's text, as `solve` does but on all cores."""
    limits = (time_limit, threads, memory)
    return Answer._each(_native.solve_deals(from_frame(deals), rules, (optimal, best), limits))


def check(
    deal: Deal,
    solution: Moves | None = None,
    rules: Rules | None = None,
    time_limit: Time | None = None,
    *,
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
) -> Check:
    """Replay the cards moved, as in `"27 35 2H@3"`. With `optimal`, compare with the fewest moves.

    >>> check("- 2C/2H -/2S -/2D -", ["2C"])
    <Check: valid: wins in 1 move>
    """
    limits = (time_limit, threads, memory)
    return Check(_native.check_deal(deal, moves_text(solution), rules, optimal, limits))


def check_many(
    deals: str | Iterable[Deal],
    solutions: str | Iterable[Moves | None] | None = None,
    rules: Rules | None = None,
    time_limit: Time | None = None,
    *,
    optimal: bool = False,
    threads: int | None = None,
    memory: int | None = None,
) -> list[Check]:
    """Check each deal against its own solution, as `tiles.check_many` does for boards."""
    given, limits = solutions_text(solutions), (time_limit, threads, memory)
    return Check._each(_native.check_deals(from_frame(deals), given, rules, optimal, limits))


def review(
    deal: Deal,
    solution: Moves | None = None,
    rules: Rules | None = None,
    time_limit: Time | None = None,
    *,
    threads: int | None = None,
    memory: int | None = None,
) -> Review:
    """Find the move that lost a winnable game, and a win in its place. It has a minute by default.

    >>> review("11 -- 34 44 14/21 -- 32 22 12/31 43 33 23 --/41 -- 24 13 42", "12 23 42")
    <Review: move 2 (23) lost a winnable game>
    """
    limits = (time_limit, threads, memory)
    return Review(_native.review_deal(deal, moves_text(solution), rules, limits))


class _BasicDeal(str):
    """The text of a deal whose cards alone would imply other rules."""

    __slots__ = ()
    rules = "basic"


def generate(
    rules: Rules = "gap",
    ranks: int | None = None,
    count: int = 1,
    seed: int | None = None,
    *,
    skip: int = 0,
    winnable: bool = False,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: int | None = None,
) -> list[str]:
    """Uniform deals, or `winnable` ones. A seed gives the command line's deals, after `skip`.

    `ranks` is 7 for `"gap"` and otherwise 13, by default. Each string knows its rules,
    but a copy in a file does not.

    >>> solve(generate(winnable=True)[0]).status
    'optimal'
    """
    sample = (rules, ranks, seed_or_random(seed), skip, count)
    deals = _native.generate_deals(sample, winnable, (time_limit, threads, memory))
    return [*map(_BasicDeal, deals)] if rules.lower() == "basic" else deals


def odds(
    rules: Rules = "gap",
    ranks: int | None = None,
    count: int = 1,
    seed: int | None = None,
    *,
    skip: int = 0,
    time_limit: Time | None = None,
    threads: int | None = None,
    memory: int | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
) -> Odds:
    """Measure the winnable share of the deals that `generate` gives. Each has a minute by default.

    An `executor` gets them in tasks of `chunk_size` deals (by default, in at most 256 tasks), and
    `threads` (then 1 by default) and `memory` are for each task.

    >>> result = odds("gap", ranks=7, count=1000, seed=1)
    >>> result.won + result.lost, result.unknown
    (1000, 0)
    """
    seed = seed_or_random(seed)
    sample = (rules, ranks, seed, skip, count)
    if executor is None:
        return Odds(_native.report_odds(sample, [_count(sample, (time_limit, threads, memory))]))
    work = partial(_count, limits=(time_limit, 1 if threads is None else threads, memory))
    # Bad arguments are refused here, and not by each worker.
    _native.report_odds(sample, [work((rules, ranks, seed, skip, 0))])
    chunks = _spread.chunks(count, chunk_size)
    parts = ((rules, ranks, seed, skip + chunk.start, len(chunk)) for chunk in chunks)
    return Odds(_native.report_odds(sample, _spread.spread(executor, work, parts)))


def _count(
    sample: tuple[str, int | None, int, int, int],
    limits: tuple[Time | None, int | None, int | None],
) -> tuple[int, int, int]:
    return _native.count_odds(sample, limits)
