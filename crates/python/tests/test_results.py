import doctest
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import tilegap
from tilegap import gaps, tiles

DEAL = "3C 2C -/3H - 2H/2S 3S -/- 2D 3D"
RESULTS = [
    lambda: tiles.solve("234150768"),
    lambda: tiles.solve("234150768", metric="mtm", moves="tile"),
    lambda: tiles.solve("2 1/3 0"),
    lambda: tiles.solve([*range(1, 1599), 0, 1599]),
    lambda: tiles.check("1 2/0 3", "ud"),
    lambda: tiles.hint("234150768", metric="mtm"),
    lambda: tiles.hint("0"),
    lambda: tiles.review("1 2/0 3", "ud"),
    lambda: tiles.review("2 1/3 0", "u"),
    lambda: tiles.compare("4 1 2/5 0 3"),
    lambda: tiles.census("3x2"),
    lambda: gaps.solve(DEAL, best=True),
    lambda: gaps.check(DEAL, ""),
    lambda: gaps.review(DEAL, ""),
    lambda: tiles.solve("1 0 2/"),
    lambda: gaps.odds(count=10),
]


@pytest.mark.parametrize("make", RESULTS)
def test_results_pickle_and_draw_themselves(make):
    result = make()
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    assert (copy, copy.to_dict(), repr(copy)) == (result, result.to_dict(), repr(result))
    assert copy._repr_html_() == result._repr_html_()
    assert str(result) in "".join(ElementTree.fromstring(result._repr_html_()).itertext())
    assert all(getattr(copy, name) == value for name, value in result.to_dict().items())


def test_a_drawing_shows_each_position():
    page = ElementTree.fromstring(tiles.solve("0 1/3 2")._repr_html_())
    assert "".join(span.text or "." for span in page.iter("span")) == ".132" + "1.32" + "123."


def test_results_are_read_only():
    with pytest.raises(AttributeError):
        tiles.solve("1 2/0 3").length = 0


@pytest.mark.parametrize("module", [tilegap, tiles, gaps])
def test_the_docstrings_examples(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


def test_the_manuals_examples():
    page = (Path(__file__).parents[3] / "docs/python.md").read_text()
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > failed == 0
