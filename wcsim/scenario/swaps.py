"""Which cards to take out of an older set, and which to put in."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from wcsim.scenario.diff import is_printed, list_changes, paired_fields
from wcsim.scenario.faces import Face, Wording, news_faces, news_title, property_face
from wcsim.scenario.model.scenario import Scenario


@dataclass(frozen=True)
class Swap:
    """One property, or the News cards of one title."""

    take_out: Counter[Face]
    put_in: Counter[Face]
    # The card itself is as it was, but it shows a setting or a field that is not.
    follows: bool

    @property
    def face(self) -> Face:
        return next(iter(self.put_in or self.take_out))

    @property
    def reason(self) -> str:
        if self.follows:
            return "follows"
        if self.take_out and self.put_in:
            return "changed"
        return "added" if self.put_in else "removed"


def list_swaps(wording: Wording, old: Scenario, new: Scenario) -> list[Swap]:
    changed = {
        news_title(wording, each.card) if each.key.startswith("news.") else each.card
        for each in list_changes(old, new)
        if is_printed(each.key, each.old, each.new)
    }
    return [
        Swap(before - after, after - before, not any(x.name in changed for x in before + after))
        for before, after in _pairs(wording, old, new)
        if before != after
    ]


def _pairs(
    wording: Wording, old: Scenario, new: Scenario
) -> Iterator[tuple[Counter[Face], Counter[Face]]]:
    for fields in paired_fields(old, new):
        before, after = (
            Counter([property_face(wording, scenario, each)] if each and each.is_property else [])
            for scenario, each in zip((old, new), fields, strict=True)
        )
        yield before, after
    piles = news_faces(wording, old), news_faces(wording, new)
    for title in dict.fromkeys(face.name for pile in piles for face in pile):
        before, after = (
            Counter({face: count for face, count in pile.items() if face.name == title})
            for pile in piles
        )
        yield before, after
