"""Airlifts, and air strikes under each reading of the rulebook."""

from fractions import Fraction

import pandas as pd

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
        notes.append("This scenario has no air actions, as rules.air_corpz is 0.")
    elif not rules.airlift_garrison:
        notes.append("This scenario has no airlifts, as rules.airlift_garrison is 0.")
    tables = {
        "airlift": _airlift(scenario, hand),
        "strike": _strike(scenario, hand),
        "readings": _readings(scenario, hand),
    }
    return odds_result(
        scenario, tables, notes, general=names_of(hand), air_strike=rules.air_strike.word
    )


def _airlift(scenario: Scenario, hand: Cards) -> pd.DataFrame:
    rules = scenario.rules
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
        f"Airlift: Corpz that arrive (d{rules.border_die}, {with_cards(hand)})",
        shares=("probability",),
        caption=f"Garrison: in the target before the airlift, which fills it to "
        f"{rules.airlift_garrison} at most. The other Corpz return.",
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
        f"Air strike: defenders killed and strikers lost ({with_cards(hand)})",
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
        f"Air strike by {sent} Corpz on {garrison} or more: mean kills and losses "
        f"({with_cards(hand)})",
        caption="The rulebook's result is lost, so there are three readings. A striker who crosses "
        "kills one and dies (trade), joins one attack without cards (fight), or kills one and "
        f"returns (free). This scenario plays {rules.air_strike.word}.",
    )
