import itertools
from datetime import timedelta

import numpy as np
import pytest
from conftest import steady

from tilegap import tiles

ROWS = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]
FLAT = [tile for row in ROWS for tile in row]
FIFTEEN = "10 2 11 4/5 12 3 7/1 6 8 15/9 13 0 14"


@pytest.mark.parametrize(
    "board",
    [
        "2 3 4/1 5 x/7 6 8",
        "234150768",
        "2 3 4\r\n1 5 _\r\n7 6 8\r\n",
        ROWS,
        FLAT,
        tuple(map(tuple, ROWS)),
        [2, 3, 4, 1, 5, 9, 7, 6, 8],
        [2, 3, 4, 1, 5, None, 7, 6, 8],
        [["2", "3", "4"], ["1", "5", ""], ["7", "6", "8"]],
        ["2 3 4", "1 5 x", "7 6 8"],
        list("23415x768"),
        list(np.array(ROWS)),
        list(np.array(FLAT)),
        np.array(ROWS, np.uint8),
        np.array(FLAT, np.float32),
        np.array(ROWS).T.copy().T,
    ],
    ids=repr,
)
def test_every_form_is_the_same_board(board):
    answer = tiles.solve(board)
    assert (answer.board, answer.status, answer.length) == ("2 3 4/1 5 0/7 6 8", "optimal", 19)
    assert tiles.check(board, answer.moves).valid


def test_shapes_and_goals():
    flat = [4, 1, 2, 5, 0, 3]
    assert [tiles.solve(flat, size=size).length for size in ("3x2", (2, 3))] == [5, 9]
    assert tiles.solve(flat, goal=np.array([[1, 2, 3], [4, 5, 0]])).length == 5
    assert tiles.solve("7 2 4/5 0 6/8 3 1", goal=range(9)).length == 26
    assert tiles.solve([[1], [0], [2]]).moves == "d"
    assert tiles.solve([[1, 0, 2]]).positions() == [[[1, 0, 2]], [[1, 2, 0]]]


@pytest.mark.parametrize(
    ("board", "options", "flags"),
    [
        (FIFTEEN, {}, []),
        ("812043765", {}, []),
        ("812043765", {"goal": "snail", "moves": "tile"}, ["--goal=snail", "--moves=tile"]),
        ("234150768", {"metric": "mtm"}, ["--metric=mtm"]),
        ("867254301", {"all": True, "max_solutions": 3}, ["--all", "--max-solutions=3"]),
        (FIFTEEN, {"lower_bound": 31}, ["--lower-bound=31"]),
    ],
)
def test_answers_have_the_command_lines_fields(program, board, options, flags):
    answer = tiles.solve(board, **options)
    [expected] = program("tiles", "solve", "-b", board, *flags)
    assert steady(answer) == expected
    assert {name: getattr(answer, name) for name in expected} == expected


@pytest.mark.parametrize("solution", ["rr", "L2", "lr", "r", "rudr"])
def test_checks_are_the_command_lines(program, solution):
    check = tiles.check("123456078", solution, optimal=True)
    [expected] = program("tiles", "check", "-b", "123456078", "--solution", solution, "--optimal")
    assert {name: getattr(check, name) for name in expected} == expected
    assert bool(check) == expected["valid"]


def test_generate_and_census_are_the_command_lines(program):
    for distance in (None, 20):
        flags = [f"--distance={distance}"] if distance else []
        lines = program("tiles", "generate", "--size=3x3", "--count=70", "--seed=5", *flags)
        assert tiles.generate(3, 70, 5, distance=distance) == [line["board"] for line in lines]
    assert tiles.generate() != tiles.generate()
    [expected] = program("tiles", "census", "--size=3x3", "--metric=mtm")
    census = tiles.census("3x3", metric="mtm")
    assert {name: getattr(census, name) for name in expected} == expected


@pytest.mark.parametrize("board", ["1 2 3/4 5 5/7 8 0", "1 2 3/4 5/7 8 0", "1 2/q 0"])
def test_bad_text_has_the_command_lines_message(program, board):
    with pytest.raises(ValueError, match="line 1") as error:
        tiles.solve(board)
    assert str(error.value) == program("tiles", "solve", "-b", board)[0]["error"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tiles.solve([1, 2, 2, 0]), "^tile 2 appears twice, and tile 3 is missing"),
        (lambda: tiles.solve([[1, 2, 3], [4, 0]]), "row"),
        (lambda: tiles.solve([[1, 2], 3, 0, 4]), "row"),
        (lambda: tiles.solve([1, 2, -3, 0]), "-3"),
        (lambda: tiles.solve([1, 2, 3.5, 0]), "3.5"),
        (lambda: tiles.solve([1, 2, 3 + 2**64, 0]), "tile"),
        (lambda: tiles.solve([1, 2, 3, 4, 5, 0]), 'pass size="3x2"'),
        (lambda: tiles.solve("1,2,3,4,5,6,7,0,8,1"), "pass skip_last=1"),
        (lambda: tiles.solve("1 2/0 3\n1 2/3 0"), "pass pairs=True"),
        (lambda: tiles.solve(FIFTEEN, goal="1 2 3 4"), "the goal is 2x2"),
        (lambda: tiles.check_many([ROWS, ROWS], ["u"]), "1 solutions for 2"),
        (lambda: tiles.solve([]), "no board"),
        (lambda: tiles.solve([ROWS]), "rows of cells"),
        (lambda: tiles.solve(ROWS, size=4), "3x3, not 4x4"),
        (lambda: tiles.solve(ROWS, goal="middle"), "goal"),
        (lambda: tiles.solve(ROWS, metric="xtm"), "stm or mtm"),
        (lambda: tiles.solve(ROWS, time_limit=-1), "time_limit"),
        (lambda: tiles.solve(ROWS, threads=0), "threads"),
        (lambda: tiles.solve(ROWS, memory=5), "bytes"),
        (lambda: tiles.check(ROWS, "ux"), "in the solution, `x`"),
        (lambda: tiles.shorten(ROWS, "u"), "not solved"),
        (lambda: tiles.generate(3, distance=32), "more than 31"),
        (lambda: tiles.generate(3, count=-1), "-1 is not"),
        (lambda: tiles.census(4), "TB"),
        (lambda: tiles.solve_many([ROWS, [1, 1, 2, 0]]), "at index 1: tile 1 appears twice"),
        (lambda: tiles.distances(np.array([FLAT] * 999 + [[1] * 9])), "at index 999: tile 1"),
        (lambda: tiles.distances(np.array([FLAT, np.add(FLAT, 256)])), "at index 1"),
        (lambda: tiles.distances(np.array([FLAT, np.add(FLAT, 65536)])), "at index 1"),
        (lambda: tiles.distances(np.array([FLAT, np.add(FLAT, 0.5)])), "at index 1"),
        (lambda: tiles.distances(np.array(FLAT)), "flat"),
        (lambda: tiles.distances(np.array([ROWS]), size=(9, 1)), "3x3, not 9x1"),
        (lambda: tiles.lower_bounds([ROWS, [1, 2, 3, 0]]), "one size"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("thing", [None, 7, {0, 1, 2, 3}])
def test_what_is_no_board_is_a_type_error(thing):
    with pytest.raises(TypeError, match=f"not {type(thing).__name__}"):
        tiles.solve(thing)


@pytest.mark.parametrize("limit", [0.05, "50ms", timedelta(milliseconds=50)])
def test_a_time_limit_leaves_a_true_answer(limit):
    [board] = tiles.generate(6, seed=1)
    answer = tiles.solve(board, time_limit=limit, optimal=True)
    assert answer.reason == "time limit"
    assert answer.status != "optimal"
    assert answer.lower_bound >= tiles.lower_bounds([board])[0] > 0
    assert answer.moves is None or tiles.check(board, answer.moves)


def test_distances_of_all_arrangements_make_the_census():
    boards = np.array(list(itertools.permutations(range(9))), np.int8)
    distances = tiles.distances(boards, goal="snail")
    counts = np.bincount(distances + 1).tolist()
    assert counts == [181_440, *tiles.census(3, goal="snail").counts]
    bounds = tiles.lower_bounds(boards[::7], goal="snail")
    assert ((bounds == -1) == (distances[::7] == -1)).all()
    assert (bounds <= distances[::7]).all()
    assert bounds.sum() > distances[::7].sum() / 2


@pytest.mark.parametrize(("size", "metric"), [("3x2", "stm"), ("2x4", "mtm"), ("4x3", "stm")])
def test_batches_agree_with_single_boards(size, metric):
    texts = tiles.generate(size, 80, seed=2)
    answers = [tiles.solve(text, metric=metric) for text in texts]
    array = tiles.to_array(texts)
    flat = array.reshape(80, -1).astype(np.int64)
    highest_is_blank = np.where(flat == 0, flat.shape[1], flat)
    for boards in (texts, "\n".join(texts), array, flat, np.asfortranarray(flat), highest_is_blank):
        assert tiles.solve_many(boards, size=size, metric=metric) == answers
        lengths = tiles.distances(boards, size=size, metric=metric)
        assert lengths.tolist() == [answer.length for answer in answers]


def test_empty_batches():
    assert tiles.solve_many([]) == []
    assert tiles.distances(np.zeros((0, 9), int)).shape == tiles.lower_bounds([]).shape == (0,)
