"""Why is this card so strong, or so weak?"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wcsim.engine.state.choices import Mechanic
from wcsim.message import Message
from wcsim.result import put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Step, Who
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Interval, critical_value, divide
from wcsim.studies.explaining.books import Books, Part
from wcsim.studies.explaining.causes import forbidding, with_scenario, with_settings
from wcsim.studies.explaining.estimating import at
from wcsim.studies.explaining.sentences import listed
from wcsim.studies.worth.buy_edge import NEGLIGIBLE_EDGE, Edges, measure_edges

# A reason is worth at least this part of all that the typical card brings.
_WORTH_NAMING = 0.1
# One this large is named even on a card that is no better or worse than the typical one.
_STRIKING = 0.4
# A second part is named too if it is this large beside the first.
_SECOND = 0.4
_MOST_TESTED = 3
_TOTAL = len(Part)


class Reason(NamedTuple):
    part: Part | None
    text: Message


def leading_parts(books: Books, index: int, sign: int) -> list[Part]:
    """Those that surely set the card apart in this direction, the largest first."""
    least = _WORTH_NAMING * books.typical_income
    sizes = {}
    for place, part in enumerate(Part):
        value, low, high = at(books.parts, (index, place))
        if (low > 0 if sign > 0 else high < 0) and sign * value > least:
            sizes[part] = sign * value
    return sorted(sizes, key=sizes.__getitem__, reverse=True)


def main_parts(books: Books, index: int, sign: int) -> list[Part]:
    """The leading one, and the next if it comes near."""
    parts = leading_parts(books, index, sign)[:2]
    sizes = [abs(books.parts.value[index, list(Part).index(each)]) for each in parts]
    return [part for part, size in zip(parts, sizes, strict=True) if size > _SECOND * sizes[0]]


def _wording(books: Books, index: int, part: Part, sign: int) -> str:
    side, facts = "up" if sign > 0 else "down", books.facts[index]
    if part == Part.FEES:
        # A card whose fees suit its price can still be a larger or smaller stake.
        own, typical = facts[2] * books.typical_price, books.typical[2] * books.prices[index]
        if sign * (own - typical) < _WORTH_NAMING * typical:
            return f"stake.{side}"
    return "garrison.none" if part == Part.GARRISON and not facts[3] else f"{part}.{side}"


def _through(part: Part, sign: int) -> Message:
    side = (".up" if sign > 0 else ".down") * (part == Part.GARRISON)
    return Message(f"explain.through.{part}{side}")


def reason_of(books: Books, index: int, sign: int) -> Reason | None:
    if not (parts := main_parts(books, index, sign)):
        return None
    place = list(Part).index(parts[0])
    own, typical = books.facts[index, place], books.typical[place]
    if parts[0] == Part.SAFETY:
        # Visitors who come by a Leader card pay too, but are no landings.
        own, typical = min(own, 1), min(typical, 1)
    key = f"explain.part.{_wording(books, index, parts[0], sign)}"
    prices = {"price": books.prices[index], "typical_price": books.typical_price}
    text = Message(key, own=own, typical=typical, **prices)
    for second in parts[1:]:
        text = Message("explain.cards.also", reason=text, part=_through(second, sign))
    return Reason(parts[0], text)


def _usual_edge(edges: Edges) -> float:
    known = edges.gains.value[~np.isnan(edges.gains.value)]
    return float(np.median(known)) if known.size else np.nan


def _standing(edges: Edges, index: int) -> int:
    """1 or -1 if the experiment finds the card clearly better or worse than the typical one."""
    usual, (value, low, high) = _usual_edge(edges), edges.interval(index)
    is_far = abs(value - usual) > NEGLIGIBLE_EDGE
    return (int(low > usual) - int(high < usual)) * int(is_far)


def _reason(books: Books, edges: Edges, index: int) -> Reason:
    """The experiment says whether it is strong or weak. If it only leans, the books must agree."""
    if not books.is_measured[index]:
        return Reason(None, Message("explain.cards.seldom"))
    if sign := _standing(edges, index):
        return reason_of(books, index, sign) or Reason(None, Message("explain.cards.no_cause"))
    total, lean = at(books.parts, (index, _TOTAL)), edges.gains.value[index] - _usual_edge(edges)
    sign = int(total.low > 0) - int(total.high < 0)
    is_far = abs(total.value) > 2 * _WORTH_NAMING * books.typical_income
    if is_far and sign * lean > NEGLIGIBLE_EDGE / 2 and (found := reason_of(books, index, sign)):
        return found
    largest = max(books.parts.value[index, :_TOTAL], key=abs)
    found = reason_of(books, index, int(np.sign(largest)))
    if found and abs(largest) > _STRIKING * books.typical_income:
        return found._replace(text=Message("explain.cards.offset", reason=found.text))
    return Reason(None, Message("explain.cards.typical"))


def cards_table(books: Books, edges: Edges) -> pd.DataFrame:
    """The best buy first. Its index is the card's place among the properties."""
    reasons = [_reason(books, edges, index) for index in range(len(edges.names))]
    table = pd.DataFrame(
        {"name": field.name, "price": field.price} | edges.interval(index).columns("buy_edge")
        for index, field in enumerate(books.properties)
    )
    put_messages(table, "reason", [each.text for each in reasons])
    table["part"] = [each.part and each.part.value for each in reasons]
    for place, name in enumerate([*Part, "booked"]):
        table = table.assign(**Interval(*(x[:, place] for x in books.parts)).columns(str(name)))
    titled(table, "explain_cards", shares=("buy_edge",), remarks=[books.rates])
    table.attrs["shown"] = ("name", "buy_edge", "reason")
    return table.sort_values("buy_edge", ascending=False, kind="stable")


def outstanding(edges: Edges) -> tuple[int, int] | None:
    """The card that lies furthest from the typical one, and on which side."""
    apart = [index for index in range(len(edges.names)) if _standing(edges, index)]
    if not apart:
        return None
    usual = _usual_edge(edges)
    index = max(apart, key=lambda each: abs(edges.gains.value[each] - usual))
    return index, _standing(edges, index)


def cards_answer(books: Books, edges: Edges) -> Message:
    if (found := outstanding(edges)) is None:
        return Message("explain.cards.none")
    index, sign = found
    edge = 100 * edges.gains.value[index]
    values = {
        "name": edges.names[index],
        "side": Message(f"explain.cards.{'strongest' if sign > 0 else 'weakest'}"),
        "edge": Message(f"explain.cards.{'gains' if edge > 0 else 'costs'}", points=abs(edge)),
    }
    if parts := main_parts(books, index, sign):
        named = listed([_through(each, sign) for each in parts])
        return Message("explain.cards.because", **values, parts=named)
    return Message("explain.cards.unexplained", **values)


def _names(step: Step, field: BoardField) -> bool:
    named = {Who.PROPERTY: field.name, Who.REGION: field.region}
    is_ocean = field.kind == Kind.OCEAN and step.target.who == Who.OCEANS
    return is_ocean or any(named.get(each.who) == each.name for each in (step.target, step.to))


def _without(match: Match, books: Books, index: int, part: Part) -> Match | None:
    """None where the part cannot be taken away and leave the game as it is."""
    scenario, field = match.played, books.properties[index]

    def with_field(**changes: object) -> Match:
        board = list(scenario.board)
        board[field.position] = field.model_copy(update=changes)
        return with_scenario(match, board=tuple(board))

    fee, usual_fee = books.facts[index, 2], books.typical[2]
    if part == Part.FEES and field.kind == Kind.CITY and fee > 0:
        fees = tuple(round(each * usual_fee / fee) for each in field.fees)
        return with_field(fees=fees, price=round(books.typical_price))
    if part == Part.STOXX and any(each is not None for each in field.stoxx):
        return with_field(stoxx=(None,) * field.slots)
    if part == Part.SET and field.kind == Kind.OCEAN:
        fees = scenario.oceans.fees
        return with_settings(match, "oceans", fees=fees[:1] * len(fees))
    if part == Part.SET and field.kind == Kind.CITY:
        return with_settings(match, "house", block_fee_percent=100)
    if part == Part.NEWS:
        others = [x for x in scenario.news if not any(_names(step, field) for step in x.steps)]
        return with_scenario(match, news=tuple(others))
    if part == Part.CENSORSHIP:
        return with_field(censors=False)
    return forbidding(match, Mechanic.CRUISES) if part == Part.CRUISES else None


def tested_table(runner: Runner, books: Books, edges: Edges, games: int) -> pd.DataFrame:
    """The outstanding card's main parts by experiment: its buy edge, less that without the part."""
    rows, match = [], runner.teacher.taught(edges.match)
    if found := outstanding(edges):
        index, name = found[0], edges.names[found[0]]
        tests = {x: _without(match, books, index, x) for x in leading_parts(books, *found)}
        tried = [(part, each) for part, each in tests.items() if each][:_MOST_TESTED]
        for part, without in tried:
            usual, rest = (measure_edges(runner, x, games, [name]) for x in (match, without))
            worth = (usual.gains[index] - rest.gains[index]).interval()
            # Experts can agree by chance, and neither run is more precise than the dice allow.
            noise = _dice_reach(rest, index) * np.sqrt(2)
            worth = worth.holding(Interval(worth.value, worth.value - noise, worth.value + noise))
            rows.append({"name": name, "part": part.value} | worth.columns("worth"))
    table = pd.DataFrame(rows, columns=["name", "part", "worth", "worth_low", "worth_high"])
    return titled(table, "explain_tested", shares=("worth",))


def _dice_reach(edges: Edges, index: int) -> float:
    """Of a buy edge's interval, if each arm won a fair share."""
    fair, counts = 1 / edges.match.players, edges.cells["players"][:, index].sum(axis=0)
    return float(critical_value(None) * np.sqrt(fair * (1 - fair) * divide(1, counts).sum()))
