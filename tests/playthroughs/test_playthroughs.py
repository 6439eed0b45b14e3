import pytest

from tests.playthroughs.record import FOLDER, RECORDS


@pytest.mark.parametrize("name", RECORDS)
def test_the_stored_games_still_play_the_same(name):
    assert RECORDS[name]() == (FOLDER / name).read_text(encoding="utf-8")
