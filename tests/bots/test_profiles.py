"""Profiles: bots as TOML files of weights."""

import pytest

import wcsim
from tests.bots.playing import FIXTURES, ROOT, doc_blocks, match_of, outcomes
from wcsim.bots.catalogue import find_bot, find_bots
from wcsim.bots.profiles import STYLES, profile_text
from wcsim.errors import InputError
from wcsim.runner.simulator import Simulator

FORMAT_1 = FIXTURES / "profile_format_1.toml"


@pytest.fixture
def save(tmp_path):
    def save(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return save


def test_format_1_is_still_read():
    bot = find_bot(str(FORMAT_1))
    assert (bot.name, bot.description) == ("Draufgänger", "Greift früh an")
    own = {"aggression": 2.25, "reserve": 1, "mistakes": 0.05}
    assert dict(bot.weights) == dict(find_bot("trader").weights) | own


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_profile_may_be_saved_by_any_windows_editor(save, encoding):
    bot = find_bot(save(FORMAT_1.read_text("utf-8").replace("\n", "\r\n"), "A.TOML", encoding))
    assert bot.name == "Draufgänger" and bot.plays_like(find_bot(str(FORMAT_1)))


def test_the_documented_profile_plays_and_differs_from_its_style(save):
    text = doc_blocks("toml")[0]
    assert text == (ROOT / "examples" / "casual.toml").read_text("utf-8")
    assert outcomes(save(text)) != outcomes("warlord")


def test_an_empty_profile_is_balanced_under_the_files_name(save):
    bot = find_bot(save(""))
    assert bot.name == "mine" and bot.plays_like(find_bot("balanced"))


@pytest.mark.parametrize("style", STYLES)
def test_a_written_profile_reads_back(save, style):
    assert find_bot(save(profile_text(find_bot(style)))).plays_like(find_bot(style))


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("[weights]\nagression = 2", "weights.agression", "did you mean 'aggression'?"),
        ("[weights]\nmistakes = 10", "weights.mistakes", "from 0 to 1, not 10"),
        ("[weights]\nmistakes = -0.1", "weights.mistakes", "from 0 to 1"),
        ("[weights]\nmistakes = nan", "weights.mistakes", "from 0 to 1"),
        ("[weights]\nmistakes = true", "weights.mistakes", "from 0 to 1"),
        ("[weights]\nmistakes = 0,1", "weights.mistakes", "with a point"),
        ("[weights]\nmistakes = 10%", "weights.mistakes", "like 0.25"),
        ("[weights]\nbased_on = 'trader'", "weights.based_on", "above [weights]"),
        ("[weights]\nreserve = 1\nreserve = 2", "line 3", "given twice"),
        ("reserve = 2", "reserve", "under [weights]"),
        ("[weight]\nreserve = 2", "weight", "did you mean 'weights'?"),
        ("weights = 2", "weights", "a [weights] section"),
        ("based_on = 'warlrod'", "based_on", "did you mean 'warlord'?"),
        ("name = 3", "name", "text in quotes"),
        ('name = "a\\u001bb"', "name", "control character"),
        (f"name = '{'x' * 99}'", "name", "longer than"),
        ("format = 2\nfuture = 1", "format", "update wcsim"),
        ("format = true", "format", "must be 1"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_cause(save, text, key, cause):
    with pytest.raises(InputError) as caught:
        find_bot(path := save(text))
    (problem,) = caught.value.problems
    assert problem.place.startswith(f"{path}, {key}") and cause in problem.cause


def test_all_errors_come_at_once(save):
    with pytest.raises(InputError) as caught:
        find_bot(save("nmae = 'x'\n[weights]\nreserv = 1\nmistakes = 2"))
    assert len(caught.value.problems) == 3


def test_different_bots_of_one_name_are_told_apart(save):
    path = save("[weights]\nmistakes = 0.5", "balanced.toml")
    assert [bot.name for bot in find_bots([path, "balanced"])] == [path, "balanced"]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_more_mistakes_win_less(save):
    def row(rate):
        bots = [save(f"[weights]\nmistakes = {rate}"), "balanced"]
        return wcsim.simulate(bots=bots, games=3000)["bots"].set_index("bot").loc["mine"]

    none, some, only = row(0), row(0.3), row(1)
    assert only.win_rate_high < some.win_rate_low and some.win_rate_high < none.win_rate_low


def test_with_only_mistakes_the_other_weights_do_not_matter(save):
    def games(style):
        path = save(f"based_on = '{style}'\n[weights]\nmistakes = 1")
        return Simulator(match_of(path)).play(range(1, 6)).tobytes()

    assert games("warlord") == games("trader")
