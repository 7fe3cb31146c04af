from xml.etree import ElementTree

import numpy as np
import pytest

from tilegap import gaps, tiles


def tables(svg, count):
    """Plays `svg`, and gives the labels in reading order at the start and after each move."""
    root = ElementTree.fromstring(svg)
    progress = root.find("{*}rect/{*}animate").get("keyTimes").split(";")
    grid = root.find("{*}g")
    cells = [rect.get("transform")[10:-1] for rect in grid.findall("{*}rect")]
    for time in np.linspace(float(progress[1]), float(progress[2]), count + 1):
        table = dict.fromkeys(cells, "")
        for piece in (piece for piece in grid.findall("{*}g") if piece.get("opacity") is None):
            corner = piece.get("transform")[10:-1]
            if (path := piece.find("{*}animateTransform")) is not None:
                times = [float(key) for key in path.get("keyTimes").split(";")]
                assert times == sorted(times)
                points = np.array([point.split() for point in path.get("values").split(";")], int)
                corner = " ".join(str(round(np.interp(time, times, axis))) for axis in points.T)
            table[corner] = piece.find("{*}text").text
        yield list(table.values())


@pytest.mark.parametrize("metric", ["stm", "mtm"])
def test_a_picture_plays_each_position_of_a_board(metric):
    answer = tiles.solve(tiles.generate("4x3", seed=1)[0], metric=metric)
    wanted = [[str(tile or "") for row in rows for tile in row] for rows in answer.positions()]
    assert list(tables(answer.svg(), answer.length)) == wanted


def test_a_picture_plays_each_position_of_a_deal():
    answer = gaps.solve(gaps.generate(seed=1, winnable=True)[0])
    ends = (gaps.check(answer.deal, answer.solution[: 3 * n]).end for n in range(answer.length + 1))
    wanted = [[card.strip("-") for card in end.replace("/", " ").split()] for end in ends]
    assert list(tables(answer.svg(), answer.length)) == wanted


@pytest.mark.parametrize(
    ("game", "puzzle"), [(tiles, "4 1 2/5 0 3"), (gaps, "3c 2c -/3h - 2h/2s 3s -/- 2d 3d")]
)
def test_notebooks_show_the_command_lines_picture(program, tmp_path, game, puzzle):
    path = tmp_path / "solution.svg"
    program(game.__name__.removeprefix("tilegap."), "solve", "-b", puzzle, f"--svg={path}")
    assert path.read_text(encoding="utf-8") in game.solve(puzzle)._repr_html_()
