"""A replay's numbers, its German, its five lines and its picks."""

import json
import re
from itertools import pairwise

import pandas as pd
import pytest

import wcsim
from tests.cli.program import call
from tests.engine.house_rules import HOUSE_SETTINGS, OWN_RULES
from tests.engine.lineups import ALL_KINDS
from tests.playing import match, tell
from wcsim.engine.setup import CHECKPOINT_ROUNDS
from wcsim.report.exports import result_json
from wcsim.report.replay.turning_points import turning_points
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.simulator import Simulator

SHORT = {"set": ["start.cash=800"], "players": 3, "seed": 5}


def rows_in(lang):
    """As a script reads them, from games with the advanced rules and with house rules."""
    games = [match("rules.craps=true", scenario="advanced"), match(*HOUSE_SETTINGS, *OWN_RULES)]
    results = [tell(game.but(bots=ALL_KINDS), 2, lang)[0] for game in games]
    return [row for each in results for row in json.loads(result_json(each))["tables"]["events"]]


@pytest.fixture(scope="module")
def rows():
    return rows_in("en")


def numbers_in(text):
    return sorted(int(re.sub(r"\D", "", x)) for x in re.findall(r"\d+(?:[.,]\d{3})*", text))


def test_amounts_are_those_of_the_sentence(rows):
    paid = [row for row in rows if row["amount"]]
    assert len({row["event"] for row in paid}) > 12
    for row in paid:
        if not row["event"].startswith("trade"):
            assert f" {abs(row['amount']):,}b" in row["text"].partition("[")[0]
        if row["other_seat"]:
            assert f"Seat {row['other_seat']}" in row["text"].strip()[7:]


def test_the_dice_explain_what_follows_them(rows):
    checked, previous = set(), ("", "")
    for row, following in pairwise(rows):
        previous = previous[1], row["event"]
        if row["event"] == "duel" and None not in row["dice"] + row["defence_dice"]:
            kills = sum(a > b for a, b in zip(row["dice"], row["defence_dice"], strict=True))
            assert (following["corpz"], following["corpz_lost"]) == (
                kills,
                len(row["dice"]) - kills,
            )
        elif (*previous, following["event"]) == ("buy", "border_die", "place"):
            border = int(re.search(r"border of (\d+)", row["text"])[1])
            pairs = zip(row["dice"], row["cards"], strict=True)
            assert following["corpz"] == sum(x is None or x + card > border for x, card in pairs)
        elif row["event"] == "roll":
            assert f"rolls {row['steps']} " in row["text"] and row["dice"] == [row["steps"]]
            assert f"(field {row['position']}" in row["text"]
        else:
            continue
        checked.add(row["event"])
    assert len(checked) == 3


def test_german_tells_the_same_numbers_without_english(rows):
    english = r"\b(Seat|Round|the|and|for|to|from|of|with|field|army|drawer)\b|[{}]"
    for row, german in zip(rows, rows_in("de"), strict=True):
        assert not re.search(english, german["text"]), german["text"]
        assert german | {"text": row["text"]} == row
        if row["event"] != "news":
            assert numbers_in(german["text"]) == numbers_in(row["text"]), german["text"]


@pytest.mark.filterwarnings("ignore:.*replaces News")
def test_a_fields_own_effect_has_no_drawer():
    taxes = [f"fields.{at}.effect=everyone but the drawer +10b; drawer -5b" for at in (3, 17, 33)]
    events = wcsim.replay(set=[*taxes, "rules.round_cap=10"])["events"]
    told = events.query("event == 'field_effect'")["text"]
    assert set(told.str.partition(" says ")[2]) == {
        "(each other player gets 10b; then that player pays 5b to the bank)."
    }


def test_a_roll_for_the_whole_table_is_no_players():
    rules = [f"house_rules.add=each round | d6 = 6 | {x}" for x in ("everyone +1b", "+1b")]
    events = wcsim.replay(set=[*rules, "rules.round_cap=1"], players=2)["events"]
    table, *own = events.query("event == 'rule_roll'").itertuples()
    assert table.text.strip() == f"The die for house rule 1 shows {table.dice[0]}."
    assert pd.isna(table.seat) and [each.seat for each in own] == [1, 2]


def test_the_five_lines_agree_with_the_events():
    result = wcsim.replay(game=3)
    events, lines = result["events"], dict(result["summary"].to_numpy())
    end, counts = events.iloc[-1], events["event"].value_counts()
    assert list(lines) == ["result", "lead", "wars", "bill", "out"]
    assert lines["result"].startswith(f"Seat {end.seat} (balanced) wins as the last")
    assert (
        f"{end['round']} rounds, or about {round(result.meta['turns'] / 2)} min" in lines["result"]
    )
    assert numbers_in(lines["wars"]) == sorted([counts["war"], counts["conquer"]])
    largest = events.query("event in ('pay', 'debt')").dropna(subset="other_seat")["amount"].max()
    assert f" {largest:,}b" in lines["bill"]
    outs = [
        f"Seat {x.seat} in round {x.round}" for x in events.query("event == 'out'").itertuples()
    ]
    assert lines["out"] == f"Out of the game: {', '.join(outs)}."
    shares = {}
    for row in events.query("event == 'round'").itertuples():
        values = {int(x): int(y.replace(",", "")) for x, y in re.findall(r"(\d) (\S+)b", row.text)}
        shares[row.round - 1] = values[end.seat] / max(values.values())
    assert f"furthest behind after round {min(shares, key=shares.get)}," in lines["lead"]
    assert f"led from round {max(x for x in shares if shares[x] < 1) + 1} on" in lines["lead"]


@pytest.mark.parametrize(
    ("words", "start"),
    [
        (["--lang", "de"], "Partie 1 in fünf Zeilen\nDas Rundenlimit"),
        (["--format", "markdown"], "## Game 1 in five lines"),
        (["--format", "csv", "--lang", "de"], "round,seat,bot,event,field,text,cash,army,"),
    ],
)
def test_people_get_the_summary_first_and_scripts_the_events(capsys, words, start):
    assert call("replay", "--set", "rules.round_cap=2", *words) == 0
    assert capsys.readouterr().out.startswith(start)


@pytest.fixture(scope="module")
def played():
    short = match(*SHORT["set"], players=3, seed=5)
    outcomes = Simulator(short).play(range(1, 22))
    games = pd.DataFrame({name: outcomes[name] for name in ("number", "rounds", "turns")})
    return short, games.sort_values(["rounds", "turns"], ignore_index=True)


@pytest.mark.parametrize(("pick", "rank"), [("shortest", 0), ("typical", 10), ("longest", 20)])
def test_a_pick_by_length(played, pick, rank):
    result = wcsim.replay(pick=pick, games=21, **SHORT)
    assert result["events"]["round"].max() == played[1]["rounds"][rank]
    assert (result.meta["picked_from"], result.meta["games"]) == (21, 1)
    assert "of the first 21" in result.notes[-2]


def test_the_comeback_is_the_deepest_and_its_command_replays_it(played, capsys):
    def low(number):
        replay = replay_game(played[0], number)
        after = {turn.round - 1: turn.portfolios for turn in reversed(replay.turns)}
        checked = [after[each] for each in CHECKPOINT_ROUNDS if each in after]
        return min((x[replay.winners[0]] / max(x.values()) for x in checked), default=1)

    result = wcsim.replay(pick="comeback", games=21, **SHORT)
    assert result.meta["game"] == min(range(1, 22), key=low) != 1
    assert result.notes[-1].endswith(result.meta["command"])
    assert call(*result.meta["command"].split()[1:], "--format", "json") == 0
    again = json.loads(capsys.readouterr().out)["tables"]["events"]
    assert [row["text"] for row in again] == list(result["events"]["text"])


def test_a_pick_says_when_games_were_cut_off_or_had_no_comeback():
    reason = wcsim.replay(pick="comeback", games=4, set="rules.round_cap=2").notes[-2]
    assert "is no comeback" in reason and reason.endswith("The round cap cut off 4 of them.")


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"pick": "best"}, "pick: there is no pick 'best'; choose one of typical, longest"),
        ({"pick": "longest", "game": 1}, "game: cannot go with pick"),
        ({"pick": "longest", "games": 0}, "games: must be from 1 to 1,000,000"),
        ({"games": 50}, "games: has no effect on a replay without pick"),
        ({"html": "board.xlsx"}, "html: needs a file name that ends in .html"),
        ({"html": "mine.html"}, "mine.html: exists already"),
        ({"lang": "fr"}, "lang: no language 'fr'"),
    ],
)
def test_what_is_refused(tmp_path, monkeypatch, options, error):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.html").write_text("mine")
    with pytest.raises(wcsim.InputError, match=error):
        wcsim.replay(**options)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_turning_points_are_large_swings_that_lie_apart():
    first = [0.5] * 20 + [0.8, 0.6] + [0.6] * 30 + [0.65] * 20 + [0.25] * 28
    points = turning_points([(chance, 1 - chance) for chance in first])
    assert points == [(20, 0, 0.5, 0.8), (72, 1, 0.35, 0.75)]
