import pytest

from tilegap import tiles


@pytest.mark.parametrize("distance", [(15, 24), "15..24", range(15, 25)])
def test_a_data_set_is_the_command_lines_and_its_labels_are_true(program, distance):
    lines = program("tiles", "generate", "--distance=15..24", "--count=30", "--seed=2", "--unique")
    boards, labels = tiles.data_set(4, 30, 2, distance=distance, unique=True)
    assert (boards == tiles.to_array(line["board"] for line in lines)).all()
    assert labels.tolist() == [line["distance"] for line in lines] == sorted([*range(15, 25)] * 3)
    assert (tiles.distances(boards) == labels).all()


def test_too_few_boards_are_all_given_with_a_warning():
    with pytest.warns(UserWarning, match="no more such boards"):
        assert len(set(tiles.generate(3, 5, distance=(31, 99), unique=True))) == 2
    assert tiles.data_set("4x2", 0, distance=3)[0].shape == (0, 2, 4)


@pytest.mark.parametrize("distance", [(5, 4), -1, range(1, 9, 2), (1, 2, 3), None, (54, 60)])
def test_bad_distances_are_refused(distance):
    with pytest.raises(ValueError, match=r"distance|more than 53"):
        tiles.data_set("3x4", distance=distance)
