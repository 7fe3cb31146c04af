import os
import signal
import threading

import pytest

from tilegap import gaps, tiles

[HARD] = tiles.generate(7, seed=1)
FARTHEST = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"


@pytest.mark.parametrize(
    "endless",
    [
        lambda: tiles.solve(HARD, optimal=True),
        lambda: tiles.solve(FARTHEST, metric="mtm", memory=1 << 20),
        lambda: tiles.solve_many([HARD] * 3, optimal=True),
        lambda: tiles.distances([HARD] * 3),
        lambda: tiles.hint(FARTHEST, metric="mtm", memory=1 << 20),
        lambda: tiles.review(HARD, "", optimal=True),
        lambda: tiles.compare(HARD, time_limit=1000),
        lambda: gaps.odds(count=10**15),
    ],
)
def test_ctrl_c_stops_a_search(endless):
    # The timer's thread runs only if the search has released the GIL.
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            endless()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    assert tiles.solve("10 2 11 4/5 12 3 7/1 6 8 15/9 13 0 14").length == 33
