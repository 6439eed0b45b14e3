"""Airlifts, and air strikes under each reading of the rulebook."""

from fractions import Fraction

import pandas as pd

from wcsim.message import Message
from wcsim.odds.air import airlift_arrivals, strike_outcomes
from wcsim.odds.attack import Cards
from wcsim.odds.cards import CardNames, read_hand
from wcsim.odds.tables.common import (
    border_card_notes,
    border_numbers,
    most_garrison,
    names_of,
    odds_result,
    table,
    with_cards,
)
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import AirStrike


def air_odds(scenario: Scenario, general: CardNames = ()) -> Result:
    """The tables `airlift`, `strike` and `readings`, with the `general` cards played."""
    hand = read_hand(scenario, general, option_name("general"))
    rules = scenario.rules
    notes = border_card_notes(hand)
    if not rules.air_corpz:
        notes.append(Message("note.odds.no_air"))
    elif not rules.airlift_garrison:
        notes.append(Message("note.odds.no_airlifts"))
    tables = {
        "airlift": _airlift(scenario, hand),
        "strike": _strike(scenario, hand),
        "readings": _readings(scenario, hand),
    }
    return odds_result(
        scenario, tables, notes, general=names_of(hand), air_strike=rules.air_strike.word
    )


def _airlift(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    most = min(scenario.rules.airlift_garrison, most_garrison(scenario))
    rules = scenario.rules.model_copy(update={"airlift_garrison": most})
    return table(
        (
            (border, garrison, sent, arrived, chance)
            for border in border_numbers(scenario)
            for garrison in range(rules.airlift_garrison)
            for sent in range(1, rules.air_corpz + 1)
            for arrived, chance in enumerate(
                airlift_arrivals(rules, border, garrison, sent, hand[:sent])
            )
        ),
        ("border", "garrison", "sent", "arrived", "probability"),
        "odds_airlift",
        sides=rules.border_die,
        cards=with_cards(hand),
        most=rules.airlift_garrison,
        shares=("probability",),
        pivot=(("border", "garrison", "sent"), "arrived", "probability"),
    )


def _strike(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    rules = scenario.rules
    return table(
        (
            (reading.word, border, garrison, sent, kills, losses, chance)
            for reading in AirStrike
            for border in border_numbers(scenario)
            for garrison in range(1, most_garrison(scenario) + 1)
            for sent in range(1, rules.air_corpz + 1)
            for (kills, losses), chance in strike_outcomes(
                rules, reading, border, garrison, sent, hand[:sent]
            ).items()
        ),
        ("reading", "border", "garrison", "sent", "kills", "losses", "probability"),
        "odds_strike",
        cards=with_cards(hand),
        shares=("probability",),
    )


def _readings(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    rules = scenario.rules
    sent = rules.air_corpz
    garrison = min(sent, most_garrison(scenario))
    rows = []
    for border in border_numbers(scenario) if sent else []:
        row: list[object] = [border]
        for reading in AirStrike:
            outcomes = strike_outcomes(rules, reading, border, garrison, sent, hand[:sent]).items()
            row.append(sum((kills * chance for (kills, _), chance in outcomes), Fraction()))
            row.append(sum((losses * chance for (_, losses), chance in outcomes), Fraction()))
        rows.append(row)
    means = [f"{reading.word}_{mean}" for reading in AirStrike for mean in ("kills", "losses")]
    return table(
        rows,
        ("border", *means),
        "odds_readings",
        sent=sent,
        garrison=garrison,
        cards=with_cards(hand),
        reading=rules.air_strike.word,
    )
