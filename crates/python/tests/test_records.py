import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from tilegap import gaps, tiles

START, GOAL = "1 2 3/4 5 6/7 0 8", "1 2 3/0 4 6/7 5 8"


def lengths(answers):
    return [answer.length for answer in answers]


@pytest.mark.parametrize(
    "record",
    [
        {"board": START, "goal": GOAL},
        {"board": np.array([1, 2, 3, 4, 5, 6, 7, 0, 8]), "goal": tiles.to_array([GOAL])[0]},
        f"Goal:\n{GOAL}\nStart:\n{START}",
        tiles.solve(START, GOAL).to_dict(),
    ],
    ids=["dict", "arrays", "titles", "answer"],
)
def test_a_stated_goal_holds_unless_one_is_given(record):
    assert tiles.solve(record).length == 2
    assert tiles.solve(record, "last").length == 1
    assert tiles.check(record, "ul")
    assert tiles.shorten(record, "rlul").moves == "ul"
    assert tiles.distances([record, START]).tolist() == [2, 1]
    assert tiles.lower_bounds([record, START]).tolist() == [2, 1]
    with ThreadPoolExecutor(2) as executor:
        assert lengths(tiles.solve_many([record, START], executor=executor)) == [2, 1]


def test_options_for_reading():
    assert lengths(tiles.solve_many([START, GOAL], pairs=True)) == [2]
    assert tiles.solve(f"{START}\n{GOAL}", pairs=True).length == 2
    labelled = np.array([[7, 1, 2, 3, 4, 5, 6, 7, 0, 8, 1]])
    assert tiles.distances(labelled, skip_columns=1, skip_last=1).tolist() == [1]
    with pytest.raises(TypeError, match="pears"):
        tiles.solve(START, pears=True)
    with pytest.warns(UserWarning, match="pass pairs=True"):
        tiles.solve_many("2 8 3/1 6 4/7 0 5\n1 2 3/8 0 4/7 6 5")


def test_what_is_returned_reads_back():
    for board in tiles.generate("4x1", 5, seed=1):
        answer = tiles.solve(board)
        assert answer.status == "optimal"
        assert tiles.solve(answer.to_dict()) == answer
    assert tiles.solve(tiles.solve("4 1 2/5 0 3", metric="mtm").to_dict()).length == 4
    assert gaps.solve(gaps.generate("basic", 4, seed=1)[0]).rules == "basic"


def test_data_frames_go_in_and_come_out():
    texts = tiles.generate(3, 20, seed=1)
    answers = tiles.solve_many(texts)
    cells = pd.DataFrame(tiles.to_array(texts).reshape(20, 9))
    table = pd.DataFrame(map(tiles.Answer.to_dict, answers))
    assert table["length"].tolist() == lengths(answers)
    for frame in (cells, cells.add_prefix("t"), cells.replace(0, "x"), table, table[["board"]]):
        assert tiles.solve_many(frame) == answers
        assert tiles.distances(frame).tolist() == lengths(answers)
    assert all(tiles.check_many(table))
    assert all(tiles.check_many(table["board"], table["moves"]))


@pytest.mark.parametrize("moves", [["right"], ("R",), [5], np.array([5]), "→", ["5L"]], ids=repr)
def test_moves_may_be_a_list(moves):
    check = tiles.check("1 2 3/4 0 5", moves)
    assert check.valid or check.message.endswith('they do solve it: pass moves="blank"')
    assert check.valid == (list(moves) != ["R"])


def test_a_class_is_marked_at_once():
    boards, solutions = ["1 2/0 3"] * 4, ["right", "udr", None, "no idea"]
    frame = pd.DataFrame({"name": list("ABCD"), "board": boards, "solution": solutions})
    for arguments in (
        [boards, solutions],
        [boards, "right\nudr\n\nno idea\n"],
        [frame],
        [frame.to_csv(index=False)],
        [frame.to_json(orient="records")],
        [frame.to_dict("records")],
    ):
        checks = tiles.check_many(*arguments, optimal=True)
        assert [check.verdict for check in checks] == ["valid", "valid", "unfinished", "unreadable"]
        assert [check.shortest for check in checks] == [True, False, None, None]
    deals = ["- 2C/2H -/2S -/2D -"] * 2
    assert list(map(bool, gaps.check_many(deals, [["2C"], "2H"]))) == [True, False]


def test_scrambles_and_notations():
    board = tiles.scramble("R3 D2 L U")
    assert board == "1 2 3 4/6 10 7 8/5 0 11 12/9 13 14 15"
    for notation in ("words", "number", "cell"):
        answer = tiles.solve(board, moves=notation)
        assert tiles.check(board, answer.moves, moves=notation)
        assert len(answer.positions()) == 8


def test_an_empty_cell_spoils_no_column_of_a_data_frame():
    sheet = "board,goal,size,solution\n123456708,123046758,3,5\n123456708,,,8\n123456780,,,\n"
    frame = pd.read_csv(io.StringIO(sheet))
    assert lengths(tiles.solve_many(frame)) == [2, 1, 0]
    assert list(map(bool, tiles.check_many(frame))) == [False, True, True]
    assert all(tiles.check_many(frame[["board"]][1:], frame["solution"][1:]))
    assert tiles.solve(pd.DataFrame([[1, 2, 3], [4, 0, 5]])).length == 1
