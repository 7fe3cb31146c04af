import numpy as np
import pytest
from conftest import steady

from tilegap import tiles

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def solve_each_neighbour(board, metric):
    [[row, column]] = np.argwhere(board == 0)
    for cell in ((row + down, column + right) for down, right in STEPS):
        if 0 <= cell[0] < board.shape[0] and 0 <= cell[1] < board.shape[1]:
            moved = board.copy()
            moved[row, column], moved[cell] = moved[cell], 0
            yield tiles.distances([moved], metric=metric)[0]
        else:
            yield -1


@pytest.mark.parametrize("metric", ["stm", "mtm"])
@pytest.mark.parametrize(("shape", "count"), [((1, 3), 8), ((2, 3), 800), ((3, 3), 5), ((4, 3), 8)])
def test_move_distances_are_those_of_the_neighbours(shape, count, metric):
    # About half of these are unsolvable.
    cells = np.tile(np.arange(shape[0] * shape[1]), (count, 1))
    boards = np.random.default_rng(16).permuted(cells, axis=1).reshape(count, *shape)
    found = tiles.move_distances(boards, metric=metric)
    assert found.dtype == np.int32
    assert found.tolist() == [[*solve_each_neighbour(board, metric)] for board in boards]


def test_move_distances_take_what_distances_take():
    boards = np.array([[1, 2, 0, 3]] * 99 + [[1, 4, 3, 2]] + [[1, 2, 3, 0]])
    assert tiles.move_distances(boards)[-3:].tolist() == [
        [2, -1, -1, 0],
        [-1, 0, 2, -1],
        [1, -1, 1, -1],
    ]
    records = [{"board": "1 0/2 3", "goal": "first"}, {"board": "1 2/0 3"}]
    assert tiles.move_distances(records).tolist() == [[-1, 2, 0, -1], [2, -1, -1, 0]]
    assert tiles.move_distances(boards[:0]).shape == tiles.move_distances([]).shape == (0, 4)
    boards[70] = [1, 1, 0, 3]
    with pytest.raises(ValueError, match="at index 70"):
        tiles.move_distances(boards)


def test_hints_and_reviews_are_the_command_lines(program):
    board, options = "2 3 4/1 5 0/7 6 8", ["--metric", "mtm", "--moves", "tile"]
    hint = tiles.hint(board, metric="mtm", moves="tile")
    assert [steady(hint)] == program("tiles", "hint", "-b", board, *options)
    review = tiles.review(board, "R2DLU", metric="mtm")
    assert [steady(review)] == program(
        "tiles", "review", "-b", board, "--solution", "R2DLU", *options
    )


def test_a_bad_attempt_costs_only_its_own_review():
    reviews = tiles.review_many(["1 2 3/4 0 5"] * 4, ["lrr", "l", "ld", "oops"])
    assert [(review.verdict, review.distances, review.ending) for review in reviews] == [
        ("valid", [1, 2, 1, 0], "r"),
        ("unfinished", [1, 2], "r"),
        ("illegal", [1, 2], "r"),
        ("unreadable", None, None),
    ]
