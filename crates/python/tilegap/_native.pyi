from typing import Any, TypeAlias, final

__all__ = [
    "VERSION", "Report", "census", "check_board", "check_boards", "check_deal", "check_deals",
    "compare_board", "count_odds", "generate_boards", "generate_deals", "hint_board",
    "measure_boards", "measure_records", "pack_boards", "positions", "read_boards", "report_odds",
    "review_board", "review_boards", "scramble", "shorten", "solve_board", "solve_boards",
    "solve_deal", "solve_deals",
]  # fmt: skip

_Limits: TypeAlias = tuple[object, int | None, int | None]  # time_limit, threads, memory
_Rules: TypeAlias = tuple[object, object, str | None, object]  # size, goal, metric, layout
_Wishes: TypeAlias = tuple[str, bool, int | None, int | None]  # moves, optimal, bound, most
_Sample: TypeAlias = tuple[str, int | None, int, int, int]  # rules, ranks, seed, skip, count
_Counts: TypeAlias = tuple[int, int, int]  # won, lost, unknown
_Rows: TypeAlias = list[list[int]]

VERSION: str

@final
class Report:
    def fields(self) -> dict[str, Any]: ...
    def field(self, name: str) -> Any: ...
    def summary(self) -> str: ...

def solve_board(board: object, rules: _Rules, wishes: _Wishes, limits: _Limits) -> Report: ...
def solve_boards(
    boards: object, rules: _Rules, wishes: _Wishes, limits: _Limits
) -> list[Report]: ...
def read_boards(boards: object, rules: _Rules) -> list[str]: ...
def scramble(moves: str, notation: str | None, rules: _Rules) -> str: ...
def positions(board: object, rules: _Rules, moves: str, notation: str) -> list[_Rows]: ...
def check_board(
    board: object,
    solution: str | None,
    notation: str | None,
    rules: _Rules,
    optimal: bool,
    limits: _Limits,
) -> Report: ...
def check_boards(
    boards: object,
    solutions: object,
    notation: str | None,
    rules: _Rules,
    optimal: bool,
    limits: _Limits,
) -> list[Report]: ...
def review_board(
    board: object,
    solution: str | None,
    notation: str | None,
    rules: _Rules,
    optimal: bool,
    limits: _Limits,
) -> Report: ...
def review_boards(
    boards: object,
    solutions: object,
    notation: str | None,
    rules: _Rules,
    optimal: bool,
    limits: _Limits,
) -> list[Report]: ...
def hint_board(
    board: object, notation: str, rules: _Rules, optimal: bool, limits: _Limits
) -> Report: ...
def compare_board(board: object, rules: _Rules, limits: _Limits) -> Report: ...
def shorten(
    board: object, solution: str | None, notation: str | None, rules: _Rules, limits: _Limits
) -> Report: ...
def generate_boards(
    rules: _Rules, count: int, seed: int, distance: int | None, limits: _Limits
) -> list[str]: ...
def census(rules: _Rules, limits: _Limits) -> Report: ...
def pack_boards(boards: object, rules: _Rules) -> tuple[bytearray, list[int]]: ...
def measure_boards(tiles: bytes, rules: _Rules, wanted: str, limits: _Limits) -> bytearray: ...
def measure_records(boards: object, rules: _Rules, wanted: str, limits: _Limits) -> bytearray: ...
def solve_deal(
    deal: object, rules: str | None, wishes: tuple[bool, bool], limits: _Limits
) -> Report: ...
def solve_deals(
    deals: object, rules: str | None, wishes: tuple[bool, bool], limits: _Limits
) -> list[Report]: ...
def check_deal(
    deal: object, solution: str | None, rules: str | None, optimal: bool, limits: _Limits
) -> Report: ...
def check_deals(
    deals: object, solutions: object, rules: str | None, optimal: bool, limits: _Limits
) -> list[Report]: ...
def generate_deals(sample: _Sample, winnable: bool, limits: _Limits) -> list[str]: ...
def count_odds(sample: _Sample, limits: _Limits) -> _Counts: ...
def report_odds(sample: _Sample, parts: list[_Counts]) -> Report: ...
