"""House rules as designers word them, and as wcsim says them back."""

import random
import re
from pathlib import Path

import pytest

from wcsim.report.language import load_language
from wcsim.scenario.model.house_rules import (
    AT_A_FIELD,
    Condition,
    HouseRule,
    Measure,
    Relation,
    Trigger,
)
from wcsim.scenario.model.news import (
    PARTS_USED,
    SINGLE_TARGETS,
    Effect,
    Place,
    Step,
    Target,
    Thing,
    Who,
)
from wcsim.scenario.model.settings import House
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.rule_words import rule_in_words, rules_in_words
from wcsim.scenario.text.house_rules import condition_words, conditions, triggers
from wcsim.scenario.text.house_rules.rows import read_effect, read_rule, rule_line
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.problems import causes
from wcsim.scenario.text.spellings import spelt_out

DE = load_language("de")
PAGE = (Path(__file__).parents[2] / "docs/reference/house-rules.md").read_text(encoding="utf-8")

# A designer's list: what they type for each idea, and what wcsim must say back.
IDEAS = {
    "house_rules.add=passes start | is last | +150b": (
        "When a player reaches or passes the Fiscal Year, if nobody has a lower portfolio, "
        "that player gets 150b."
    ),
    "fields.23.effect=-10% cash": (
        "After a player lands on field 23 (Effect), that player pays 10% of their cash to the bank."
    ),
    "house_rules.add=each round | round = 25 | double fees for 1 round": (
        "At the start of each round, if it is round 25, all fees rise by 100% for 1 round."
    ),
    "house_rules.add=each round | cash >= 2000b | end the game": (
        "At the start of each round, for each player in turn, if they have at least 2,000b in "
        "cash, the game ends and the highest portfolio wins."
    ),
    "house_rules.add=loses a city | cities <= 2 | +2 corpz; +1 general": (
        "When a player loses a city to another, if they own at most 2 cities, that player gets "
        "2 Corpz; then that player gets 1 General card."
    ),
    "house_rules.add=each round | every 5 rounds | richest 10% cash > poorest": (
        "At the start of each round, if the round’s number is a multiple of 5, the player with "
        "the most cash pays 10% of their cash to the player with the least cash."
    ),
    "house_rules.add=lands on an ocean | d6 <= 2 | moves 3 back": (
        "After a player lands on an ocean, if a roll of a d6 shows at most 2, that player moves "
        "3 fields back, with no action there."
    ),
    "house_rules.add=turn starts | army > 12 | -10b": (
        "When a player’s turn starts, if they have more than 12 Corpz in their army, that player "
        "pays 10b to the bank."
    ),
    "house_rules.add=conquers Europe | fees of Europe -50% for 2 rounds": (
        "When a player conquers a city in Europe, the fees in Europe fall by 50% for 2 rounds."
    ),
    "house_rules.add=goes out | everyone +100b; fees +25%": (
        "When a player goes out, each player gets 100b; then all fees rise for good by 25% of "
        "the usual fee."
    ),
}


@pytest.fixture
def read(standard):
    return lambda line: read_rule(line, standard.board)


@pytest.mark.parametrize("typed", IDEAS)
def test_a_designers_idea_is_said_back(standard, change, typed):
    assert rules_in_words(apply_overrides(standard, [typed])) == [IDEAS[typed]]
    warnings = change(typed)
    assert len(warnings) == typed.startswith("fields.") and all("replaces" in x for x in warnings)


def test_a_rule_in_full(read):
    assert read("lands on Europe | round >= 12 and d6 = 6 | fees of player -50% for 2 rounds") == (
        HouseRule(
            when=Trigger.LANDS_ON,
            place=Place(region="Europe"),
            conditions=[
                Condition(measure=Measure.ROUND, relation=Relation.AT_LEAST, number=12),
                Condition(measure=Measure.ROLL, relation=Relation.EQUAL, number=6, sides=6),
            ],
            steps=[Step(effect=Effect.CHANGE_FEES, amount=-50, rounds=2)],
        )
    )


WORDINGS = {
    "When a player passes Go | if they have the least cash | they get 100b": (
        "passes start | is poorest | player +100b"
    ),
    "round 40 | game over": "each round | round = 40 | end the game",
    "jede Runde | ab Runde 30 | doppelte Gebühren für 1 Runde": (
        "each round | round >= 30 | fees +100% for 1 round"
    ),
    "every round | round 10 to 20 | fees x3 this round": (
        "each round | round >= 10 and round <= 20 | fees +200% for 1 round"
    ),
    "wenn ein Spieler auf einem Ozean landet | höchstens 2 Städte | rücke 3 Felder vor": (
        "lands on ocean | cities <= 2 | player moves 3 ahead"
    ),
    "über Los | führt | Gebühren in Europa sinken um 20 % für 3 Runden": (
        "passes start | is leading | fees of Europe -20% for 3 rounds"
    ),
    "eine Stadt erobert | weniger als 1.500 Mrd. | ziehe eine General-Karte": (
        "conquers | cash < 1500b | player +1 general"
    ),
    "loses a city in Europe | 12 <= round, cities ≠ 1 | go to the next ocean": (
        "loses Europe | round >= 12 and cities != 1 | player moves to ocean"
    ),
    "buys a property | not more than 3 players left | your fees are halved": (
        "buys | players left <= 3 | fees of player -50%"
    ),
    "lands on field 12 | extra roll 5 or more | go back 3 spaces": (
        "lands on field 12 | roll >= 5 | player moves 3 back"
    ),
    "kauft | hat eine 7 gewürfelt | +5b": "buys | rolled = 7 | player +5b",
    "passes start | rolled 2 to 4 | +5b": "passes start | rolled >= 2 and rolled <= 4 | player +5b",
    "buys | rolled a 6 with a d6 | +5b": "buys | d6 = 6 | player +5b",
    "buys | roll >= 9 | +5b": "buys | roll >= 9 | player +5b",
    "each round | rolls a 6 | +5b": "each round | roll = 6 | player +5b",
    "ab Runde 9 | double fees for good": "each round | round >= 9 | fees +100% for good",
    "Zugbeginn | ist nicht der Reichste | gehe in die Krise": (
        "turn starts | is not richest | player goes into crisis"
    ),
    "pays rent | second poorest | Pacific's fees rise by 10% for good": (
        "pays a fee | cash rank from bottom = 2 | fees of Pacific +10%"
    ),
}


@pytest.mark.parametrize("typed", WORDINGS)
def test_other_wordings(standard, read, typed):
    assert rule_line(read(typed), standard.board) == WORDINGS[typed]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("pases start | +1b", "did you mean 'passes start'?"),
        ("lands on Pariss | +1b", "did you mean 'Paris'?"),
        ("lands on field 40 | +1b", "'field 40' is no field"),
        ("loses a war | +1b", "'a war' is no field"),
        ("passes start twice | +1b", "cannot read 'twice'"),
        ("buys | round > 5 or cash < 3 | +1b", "a row of its own"),
        ("buys | 2d6 > 7 | +1b", "'2d6' is not one die"),
        ("buys | d6 1 to 3 | +1b", "needs one number"),
        ("lands on Paris | rolls a 6 | +1b", "could mean the move or an extra die"),
        ("über Los | würfelt eine 1 | +1b", "could mean the move or an extra die"),
        ("each round | rolled a 6 | +1b", "has not just rolled a move"),
        ("each round | round >= 30 | double fees", "add 'for 1 round' to keep them"),
        ("turn starts | is leading | your fees -50%", "or 'for good' to let them pile up"),
        ("buys | cash 500 | +1b", "needs 'at least'"),
        ("buys | cash > army | +1b", "looks at two things"),
        ("buys | is lucky | +1b", "cannot read 'lucky'"),
        ("buys | fees +50b", "fees change by a percentage"),
        ("buys | fees -150%", "-100% to +1000%"),
        ("buys | fees +5% for 0 rounds", "no time at all"),
        ("buys | +50b for 3 rounds", "only fees change for a time"),
        ("buys | Media fees +10%", "charges no fee"),
        ("buys | go back to News", "the next one ahead"),
        ("buys | go to Atlantis", "'Atlantis' is not on the board"),
        ("buys | nothing", "the rule does nothing"),
        ("goes out | +1b", "a player who is out"),
        ("goes out | is poorest | everyone +1b", "a player who is out"),
        ("buys +1b", "WHEN | IF | EFFECT"),
    ],
)
def test_an_error_names_what_failed(read, typed, cause):
    with pytest.raises(ValueError) as caught:
        read(typed)
    assert cause in causes(caught.value)[0]


def test_that_player_is_the_one_picked_before_and_else_the_rules_own(standard):
    def whom(text):
        return read_effect(text, standard.board)[1].target.who.word

    assert whom("richest -100b; that player +1 corpz") == "richest"
    assert whom("richest -100b; player +1 corpz") == "drawer"
    assert whom("everyone -100b; that player +1 corpz") == "drawer"


def test_no_spelling_hides_another():
    for role, value, text in condition_words._WORDS:
        assert {condition_words.lexicon().get(each) for each in spelt_out(text)} == {(role, value)}
    for trigger, text in triggers._SPELLINGS.items():
        assert {triggers._triggers().get(each) for each in spelt_out(text)} == {trigger}


def examples(heading):
    """The cells of the first table under a heading of the page."""
    table = re.search(r"(?:^\|.*\n)+", PAGE.partition(f"# {heading}\n")[2], re.MULTILINE)[0]
    return [[x.strip(" `") for x in line.split("|")[1:-1]] for line in table.splitlines()[2:]]


def test_the_examples_in_the_docs_mean_what_they_say(standard, read):
    places = names_on(standard.board).places
    whens = [[triggers.read_when(x, places) for x in row[:2]] for row in examples("When")]
    assert [a.trigger for a, b in whens if a == b] == list(Trigger)
    for first, second, _ in examples("If"):
        assert condition_words.describe_conditions(conditions.read_conditions(second)) == first
    for heading in "Effect", "Changing fees", "Moving a Leader":
        assert all(read(f"buys | {row[0]}") for row in examples(heading))
    assert len([read(" | ".join(row)) for row in examples("Your own rules")]) == 7


def with_a_win_last(steps):
    return [x for x in steps[:-1] if x.effect != Effect.WIN] + steps[-1:]


def random_rule(chance, board):
    def target(choices):
        who = chance.choice(list(choices))
        return Target(who=who, name={Who.PROPERTY: "Paris", Who.REGION: "Europe"}.get(who, ""))

    def place():
        field = chance.choice(board)
        parts = [{"kind": field.kind}, {"name": field.name}, {"position": field.position}]
        return Place(**chance.choice([*parts, {"region": "Europe"}]))

    def step():
        effect = chance.choice(list(Effect))
        parts = {"target": target(Who), "to": target(SINGLE_TARGETS), "place": place()}
        parts |= {"thing": chance.choice(list(Thing)), "rounds": chance.randrange(3)}
        parts["amount"] = chance.choice([-100, -3, -1, 1, 20])
        return Step(effect=effect, **{name: parts[name] for name in PARTS_USED[effect]})

    def condition():
        measure, relation = chance.choice(list(Measure)), chance.choice(list(Relation))
        sides = chance.choice([0, 6]) * (measure == Measure.ROLL)
        number = chance.choice([0, 1, 1, 2, 1500])
        return Condition(measure=measure, relation=relation, number=number, sides=sides)

    while True:
        when = chance.choice(list(Trigger))
        try:
            return HouseRule(
                when=when,
                place=chance.choice([place(), Place()]) if when in AT_A_FIELD else Place(),
                conditions=[condition() for _ in range(chance.randrange(4))],
                steps=with_a_win_last([step() for _ in range(chance.randint(1, 2))]),
            )
        except ValueError:
            continue


def test_any_rule_reads_back_and_has_a_sentence_of_its_own(standard):
    board, english, german = standard.board, set(), set()
    rules = {random_rule(random.Random(seed), board) for seed in range(200)}
    for rule in rules:
        assert read_rule(rule_line(rule, board), board) == rule
        english.add(sentence := rule_in_words(rule, board))
        german.add(DE.worded(sentence))
    assert len(rules) == len(english) == len(german) and not english & german


def test_damaged_text_is_read_or_refused_cleanly(standard):
    odd = [*'|"\0\n.,-+%<=()²\u202e', "9" * 50, "d0", "0", "1.5"]
    words = " ".join(WORDINGS).split() + odd
    board, loaded = standard.board, 0
    for seed in range(300):
        chance = random.Random(seed)
        typed = chance.choice([*WORDINGS, *WORDINGS.values()]).split()
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(typed))
            typed[at : at + chance.randint(0, 1)] = chance.sample(words, chance.randint(0, 1))
        try:
            rule = read_rule(" ".join(typed), board)
        except ValueError as error:
            assert all(x.isprintable() and 10 < len(x) < 400 for x in causes(error)), typed
        else:
            loaded += 1
            assert read_rule(rule_line(rule, board), board) == rule
    assert 30 < loaded < 270


@pytest.mark.parametrize("name", ["ocean", "field 3", "a | b", 'say "x"', "any field", "Europe"])
def test_a_place_with_an_awkward_name_reads_back(standard, name):
    board = [
        x.model_copy(update={"name": name}) if x.name == "Paris" else x for x in standard.board
    ]
    for place in Place(name=name), Place(kind=Kind.OCEAN), Place(region="Europe"):
        steps = [Step(effect=Effect.MOVE_TO, place=place)]
        rule = HouseRule(when=Trigger.LANDS_ON, place=place, steps=steps)
        assert read_rule(rule_line(rule, board), board) == rule


def test_every_house_setting_shows_in_the_words_and_the_docs(standard):
    on = apply_overrides(standard, ["house.dealt_cities=2", "house.fee_growth_percent=25"])
    for name, field in House.model_fields.items():
        value = {bool: "yes", tuple: "0;50"}.get(type(field.default), 3)
        before, after = on, apply_overrides(on, [f"house.{name}={value}"])
        for worded in str, DE.worded:
            assert [*map(worded, rules_in_words(before))] != [*map(worded, rules_in_words(after))]
        assert f"`house.{name}" in PAGE
    assert rules_in_words(standard) == []


def test_a_player_count_says_only_what_differs(standard):
    changes = ["house.hand_limit=3", "players.3.house.hand_limit=0", "players.4.start.cash=900"]
    changes += ["players.5.house.hand_limit=1", "players.5.house.end_after_out=2"]
    sentences = rules_in_words(apply_overrides(standard, changes))
    assert sentences == [
        "Nobody may hold more than 3 cards of each kind.",
        "With 3 players, this does not apply: Nobody may hold more than 3 cards of each kind.",
        "With 5 players, instead: Nobody may hold more than 1 card of each kind.",
        "With 5 players: The game ends as soon as 2 players are out, "
        "and the highest portfolio wins.",
    ]
    assert DE.worded(sentences[2]).startswith("Bei 5 Spielern stattdessen: Niemand darf")
