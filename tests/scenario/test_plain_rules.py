"""Rules as designers say them, their own names and texts, and `news.add`."""

import pytest

from wcsim.errors import InputError
from wcsim.report.language import load_language
from wcsim.scenario.diff import list_changes
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.rule_words import rules_in_words
from wcsim.scenario.text.house_rules.rows import rule_line
from wcsim.scenario.text.news.describe import describe_steps


def loaded(*changes):
    return load_scenario("standard", changes, warn=lambda problem: None)


def read(line):
    scenario = loaded(f"house_rules.add={line}")
    return rule_line(scenario.house_rules[0], scenario.board)


SPELLINGS = {
    "goes out | 10 times the fees from now on": [
        "ten times the fees",
        "fees x10 from now on",
        "From now on, all fees are ten times as high.",
        "fees increase tenfold",
        "all rents are multiplied by 10",
        "10x fees",
        "fees times ten",
        "zehnfache Gebühren",
        "Ab jetzt gelten zehnfache Gebühren",
        "alle Gebühren verzehnfachen sich",
        "ab sofort sind alle Mieten 10-mal so hoch",
        "10-fache Miete",
    ],
    "goes out | fees +200%": ["fees x3", "triple fees", "fees x3 for good"],
    "goes out | fees +900% for 3 rounds": ["for 3 rounds, fees are ten times as high"],
    "each round | round >= 30 | 10 times the fees from now on": [
        "fees x10",
        "Gebühren x10 ab jetzt",
    ],
    "each round | round >= 30 | fees +900% for good": ["fees x10 for good"],
    "each round | highest portfolio 100b > lowest portfolio": [
        "leader 100b > last",
        "the last gets 100b from the leader",
        "der Führende zahlt dem Letzten 100b",
        "dem Letzten zahlt der Führende 100b",
    ],
    "conquers | Tokyo +1 leader; Tokyo +100b": ["Tokyo +leader +100b"],
    "conquers | player wins the game": ["wins", "you win!", "der Spieler gewinnt sofort das Spiel"],
    "conquers | highest portfolio wins the game": ["leader wins", "gewinnt der Führende"],
    "conquers | player +100b": ["wins 100b"],
}
CONDITIONS = {
    "players out >= 1": [
        "once somebody is out",
        "at least one player has been eliminated",
        "after the first elimination",
        "sobald ein Spieler ausgeschieden ist",
    ],
    "players out = 0": ["nobody is out yet", "no players out"],
    "is in crisis": ["in crisis", "der Spieler steckt in einer Krise"],
    "is not in crisis": ["nicht in der Krise"],
    "portfolio >= 5000b": ["portfolio reaches 5,000b", "ein Portfolio von 5.000 Mrd. oder mehr"],
    "round >= 30/24/20 for 3/4/5 players": [
        "ab Runde 30/24/20 bei 3/4/5 Spielern",
        "from round 30 / 24 / 20 (3-5 players)",
        "round >= 30/30/24/20, with 2/3/4/5 players",
    ],
}


@pytest.mark.parametrize(("line", "effect"), [(x, y) for x in SPELLINGS for y in SPELLINGS[x]])
def test_an_effect_is_read(line, effect):
    assert read(f"{line.rpartition('|')[0]}| {effect}") == line


@pytest.mark.parametrize(("read_as", "text"), [(x, y) for x in CONDITIONS for y in CONDITIONS[x]])
def test_a_condition_is_read(read_as, text):
    assert read(f"each round | {text} | +1b") == f"each round | {read_as} | player +1b"


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("each round | round 10 to 20 | ten times the fees", "'for 1 round' for as long as"),
        ("goes out | fees fall tenfold", "fees change by a percentage"),
        ("each round | 2 players out | +1b", "write 'players out >= 2'"),
        ("each round | portfolio 5000b | wins", "write 'portfolio >= 5000'"),
        ("each round | 2 players in crisis | +1b", "only ask whether the player"),
        ("turn starts | in crisis | +1b", "use 'each round'"),
        ("each round | round >= 30/24/20 | +1b", "for 3/4/5 players"),
        ("each round | round >= 30/24 for 3/4/5 players | +1b", "need their counts"),
        ("each round | round >= 30/24/20 for 3/5/4 players | +1b", "rising"),
        ("each round | round >= 30/20 for 3/5 players | +1b", "without a gap"),
        ("each round | leader moves 3 back", "write 'leading player'"),
        ("each round | last +1 oil, leader -100b", "write 'leading player'"),
        ("conquers | everyone wins", "only one player can win"),
        ("conquers | you win; you +100b", "the game or a prize"),
        ("setup | the bank sells no Stoxx", "set stoxx.bank_sells to no"),
        ("house_rules.1.name=Tax", "the scenario has 0"),
        ("news.add=Paris -10b | Tokyo +10b", "put a semicolon between steps"),
        ("news.add=Boom | Paris -10b | twice", "TITLE | EFFECT | COUNT"),
        ("news.add=Boom | +20 bio", "20"),
    ],
)
def test_a_guess_is_refused_with_advice(change, advice):
    with pytest.raises(InputError) as refused:
        loaded(change if change.startswith(("news.", "house_")) else f"house_rules.add={change}")
    assert advice in refused.value.problems[0].cause


def test_a_card_keeps_adding_its_factor():
    scenario = loaded("news.add=fees x3 from now on")
    assert describe_steps(scenario.news[-1].steps, scenario.board) == "fees +200%"


@pytest.mark.parametrize(
    ("text", "title", "count"),
    [
        ("Strike | Paris -10b | 2", "Strike", 2),
        ("Crisis | Paris -10b", "Crisis", 1),
        ("Paris -10b | 3", "Paris -10b", 3),
        ("Paris -10b", "Paris -10b", 1),
    ],
)
def test_a_news_card_is_added(text, title, count):
    scenario = loaded(f"news.add={text}")
    *others, card = scenario.news
    assert tuple(others) == loaded().news
    assert (card.title, card.count) == (title, count)
    assert describe_steps(card.steps, scenario.board) == "Paris -10b"


RULE = "house_rules.add=goes out | ten times the fees"
NAMED = (RULE, "house_rules.last.name=Sudden death", "house_rules.1.text=Pay {up}!")


def test_a_name_and_a_text_are_shown_but_not_played():
    plain, named = loaded(RULE), loaded(*NAMED)
    assert (named.fingerprint, named.play_fingerprint) == (
        plain.fingerprint,
        plain.play_fingerprint,
    )
    reading = "When a player goes out, all fees are 10 times the usual from then on."
    assert rules_in_words(plain) == [reading]
    assert rules_in_words(named) == [f"Sudden death: “Pay {{up}}!” Played as: {reading}"]
    (printed,) = rules_in_words(named, for_print=True)
    assert load_language("de").worded(printed) == "Sudden death: Pay {up}!"


@pytest.mark.parametrize("before", [(), (RULE,), (*NAMED, "house_rules.1=buys | +1b", *NAMED)])
def test_the_listed_changes_carry_names_and_texts(before):
    old, new = loaded(*before), loaded(*NAMED)
    changes = [(each.key, each.new or "none") for each in list_changes(old, new)]
    assert apply_overrides(old, changes).house_rules == new.house_rules


def test_a_row_with_only_a_name_is_left_out_with_a_warning(tmp_path):
    rows = "Name;Wann;Wirkung;Text\nEndspiel;;;\nK.o.;scheidet aus;zehnfache Gebühren;Alles x10\n"
    (tmp_path / "house_rules.csv").write_text(rows, encoding="utf-8")
    (tmp_path / "scenario.toml").write_text('format = 1\nextends = "standard"\n')
    warnings = []
    (rule,) = load_scenario(tmp_path, warn=warnings.append).house_rules
    assert (rule.name, rule.text) == ("K.o.", "Alles x10")
    assert [each.cause for each in warnings] == [
        "has a name or text but no rule, so it is left out"
    ]


def test_the_bank_that_sells_nothing_is_told():
    assert rules_in_words(loaded("stoxx.bank_sells=no")) == ["The bank sells no Stoxx."]
