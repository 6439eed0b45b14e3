"""What is printed on each card. Two cards with equal faces can stand in for each other."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from wcsim.message import fill
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.scenario.rule_words import card_in_words

NEWS = Kind.NEWS.word
Wording = Mapping[str, str]


@dataclass(frozen=True)
class Face:
    kind: str
    name: str
    text: tuple[str, ...] = ()  # sentences
    position: int | None = None
    region: str = ""
    price: int | None = None
    mortgage: int | None = None
    border: int | None = None
    fees: tuple[int, ...] = ()  # with 0, 1, 2 ... Corpz
    values: tuple[int, ...] = ()  # none if they are the fees
    stoxx: tuple[Stoxx | None, ...] = ()
    ocean_fees: tuple[int, ...] = ()  # with 1, 2, 3 ... oceans
    # Where the numbers came from is no reason to print them again.
    stand_in: bool = field(default=False, compare=False)


def versions(scenario: Scenario) -> list[Scenario]:
    """The scenario as each table plays it."""
    return [scenario.for_players(n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)]


def news_title(wording: Wording, title: str) -> str:
    return wording.get(f"translated.news.{title}", title)


def all_faces(wording: Wording, scenario: Scenario) -> Counter[Face]:
    """With the number of copies."""
    properties = Counter(property_face(wording, scenario, each) for each in scenario.properties)
    return properties + news_faces(wording, scenario)


def news_faces(wording: Wording, scenario: Scenario) -> Counter[Face]:
    """As many copies as the table that needs most of them."""
    faces: Counter[Face] = Counter()
    tables = versions(scenario)
    for index, card in enumerate(scenario.news):
        sentences = card_in_words(card.steps, scenario.board, wording)
        face = Face(NEWS, news_title(wording, card.title), tuple(sentences))
        faces[face] += max(each.news[index].count for each in tables)
    return +faces


def property_face(wording: Wording, scenario: Scenario, card: BoardField) -> Face:
    fees, text = _by_settings(wording, scenario, card)
    if any(_by_settings(wording, each, card) != (fees, text) for each in versions(scenario)):
        text += (wording["cards.by_players"],)
    return Face(
        kind=card.kind.word,
        name=card.name,
        text=text,
        position=card.position,
        region=card.region,
        price=card.price,
        mortgage=card.mortgage_sum,
        border=card.border if card.kind == Kind.CITY else None,
        fees=card.fees,
        values=() if card.city_values == card.fees else card.values,
        stoxx=card.stoxx,
        ocean_fees=fees,
        stand_in=card.is_stand_in,
    )


def _by_settings(
    wording: Wording, scenario: Scenario, card: BoardField
) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """An ocean's fees, and the rules that an ocean or influence shows."""
    if card.kind == Kind.OCEAN:
        oceans = sum(each.kind == Kind.OCEAN for each in scenario.board)
        cruise = fill(wording, "cards.cruise", {"factor": scenario.oceans.cruise_factor})
        return scenario.oceans.fees[:oceans], (cruise,)
    if card.kind == Kind.INFLUENCE:
        converts = fill(wording, "cards.converts", {"count": scenario.rules.influence_corpz})
        return (), (converts, wording["cards.censors"]) if card.censors else (converts,)
    return (), ()
