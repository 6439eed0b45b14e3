"""The player aid: two sides with the odds and rules of thumb for the table."""

import math
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from wcsim.errors import InputError
from wcsim.odds.attack import attack_kills
from wcsim.odds.tables import combat_odds
from wcsim.report.document import Block, Decision, Document, Paragraph, Section, TrustBox
from wcsim.report.sections import grids
from wcsim.report.sections.rule_sentences import setting_stated
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind

# Points of the chance of capture that are not worth a thought at the table.
_SLIGHT = 3
_AT_FIELDS = {
    Kind.CRISIS: ("events.crisis_fee", "events.crisis_turns"),
    Kind.NOBEL_PRIZE: ("events.nobel_fee", "events.nobel_corpz"),
    Kind.ARMS_DEALER: ("events.dealer_pays", "events.dealer_charges"),
}


def player_aid(say: Writer, scenario: Scenario, players: int, name: str) -> Document:
    """Each side shrinks to fit its page, so there are never more than two."""
    played = scenario.for_players(players)
    opening = [say.paragraph("aid.for_players", players=str(players))] * bool(scenario.players)
    front: list[Block] = [*opening, *_short(grids.border_grid(say, played))]
    thumb = [say("aid.border_card"), _combat_card(say, played)]
    try:
        odds = combat_odds(played)
    except InputError:
        front.append(say.paragraph("text.combat_too_large"))
    else:
        front += _short(grids.war_grid(say, played, odds["war"]))
        thumb.append(_dice_advice(say, odds["best_dice"]))
    front.append(TrustBox(thumb, say("aid.thumb")))
    back: list[Block] = []
    if any(field.kind == Kind.INFLUENCE for field in played.board):
        back += _short(grids.influence_grid(say, played))
    back += _short(grids.portfolio_grid(say, played))
    back.append(TrustBox(list(_prices(say, played)), say("aid.prices")))
    back += [Paragraph(say.language.worded(note)) for note in scenario.notes]
    sides = [Section(say("aid.front"), front, True), Section(say("aid.back"), back, True)]
    return Document(say("aid.title", name=name), "", say.language, [], sides)


def _short(advised: grids.Advised) -> list[Block]:
    """A player wants the advice, and the report has the reasons."""
    return [Decision(advised.decision.advice), replace(advised.grid, basis="")]


def _combat_card(say: Writer, played: Scenario) -> str:
    sides = played.rules.combat_die
    rolled = attack_kills(1, sides)[1]
    # A card of n beats the n - 1 lower faces.
    card = next(n for n in range(1, sides + 2) if (n - 1) > rolled * sides)
    return say("aid.combat_card", chance=say.language.percent(float(rolled), 0), card=card)


def _dice_advice(say: Writer, best_dice: pd.DataFrame) -> str:
    gaps = 100 * (best_dice["capture"] - best_dice["capture_most_dice"])
    points = math.ceil(round(gaps.max(), 6))
    if points <= _SLIGHT:
        return say("aid.most_dice", points=max(points, 2))
    (worst,) = best_dice.loc[[gaps.idxmax()]].to_dict("records")
    case = {"army": worst["army"], "garrison": worst["garrison"], "dice": worst["dice"]}
    return say("aid.fewer_dice", points=points, left=worst["attacks_left"], **case)


def _prices(say: Writer, played: Scenario) -> Iterator[str]:
    bonus, stoxx, score, money = played.bonus, played.stoxx, played.score, say.money
    cards = {"leaders": bonus.leader_cards, "generals": bonus.general_cards}
    yield say("aid.bonus", cash=money(bonus.cash), corpz=bonus.corpz, **cards)
    yield say(
        "aid.sets",
        corpz=stoxx.mixed_set_corpz,
        small=stoxx.small_set,
        small_cards=stoxx.small_set_cards,
        large=stoxx.large_set,
        large_cards=stoxx.large_set_cards,
    )
    sums = {"stoxx": stoxx.bank_pays, "corpz": played.debt.corpz_sale, "loan": played.debt.loan}
    bank = say("aid.bank", **{name: money(each) for name, each in sums.items()})
    sale = "stoxx.bank_charges" if stoxx.bank_sells else "stoxx.bank_sells"
    yield f"{bank} {_sentences(say, played, sale)}"
    for kind, keys in _AT_FIELDS.items():
        if any(field.kind == kind for field in played.board):
            yield _sentences(say, played, *keys)
    percent = score.holding_percent / 100
    yield say("aid.score", corpz=money(score.corpz), stoxx=money(score.stoxx), percent=percent)


def _sentences(say: Writer, played: Scenario, *keys: str) -> str:
    stated = (setting_stated(say, played, key) for key in keys)
    return " ".join(each.sentence for each in stated if each)
