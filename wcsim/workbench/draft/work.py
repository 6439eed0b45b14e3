"""A draft on top of the file: the scenario that is played, and the edits that lead on from it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from wcsim.api.editing import check_sound, factor_in, new_mistakes, typed_into, variant_of
from wcsim.api.loaded import Scenario
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.scenario.model.scenario import Scenario as Model
from wcsim.scenario.overrides.apply import is_single, setting_values, table_of
from wcsim.scenario.overrides.override import Override, value_text
from wcsim.scenario.rule_words import rule_in_words
from wcsim.scenario.text.names import fold
from wcsim.workbench.calls import causes_of
from wcsim.workbench.draft.draft import (
    Conflict,
    Draft,
    Slip,
    assigned,
    differences,
    dropped,
    is_there,
    values_of,
    without,
    without_idle_sliders,
)
from wcsim.workbench.draft.merging import Offer, offer_between, with_offer
from wcsim.workbench.draft.parts import ORDERS, TITLES, Parts, Values, name_of, take_apart, thing_of
from wcsim.workbench.draft.sliders import is_slider, reach_of_sliders
from wcsim.workbench.words import in_every_language

# Below it, 1.5 was meant as a factor rather than a percentage.
_LEAST_FACTOR = Fraction(5, 100)
_MAY_BE_EMPTY = re.compile(r"(targets|piles\.\w+)\.\w+|field:[\w-]+\.(mortgage|effect)")


def gone() -> ValueError:
    return ValueError(Message("workbench.refusal.gone"))


def _played(base: Parts, changes: Values) -> tuple[Parts, dict[str, str]]:
    """With as many of the changes as fit the file, and why each of the others does not."""
    merged = {**base.values, **changes}
    aside = {x: Message("workbench.aside.gone") for x in changes if not is_there(x, merged)}
    left, fitting, played = without(changes, aside), dict[str, object](), base
    refused = dict[str, str]()
    while left:
        for group in _groups(left):
            tried = without(changes, changes.keys() - fitting.keys() - set(group))
            parts = Parts(values_of(base, tried))
            try:
                check_sound(parts.model)
            except (InputError, ValueError) as error:
                refused |= dict.fromkeys(group, causes_of(error)[0])
            else:
                left, fitting, played = without(left, group), tried, parts
                break
        else:
            break
    return played, {**aside, **{address: refused[address] for address in left}}


def _groups(changes: Values) -> Iterator[Collection[str]]:
    """All, then the board as a whole, then each thing, then each value."""
    yield list(changes)
    owners = dict.fromkeys(thing_of(each) or each for each in changes)
    groups = [[each for each in changes if each.startswith(("field:", "region:"))]]
    groups += [[x for x in changes if (thing_of(x) or x) == owner] for owner in owners]
    yield from (group for group in groups if 1 < len(group) < len(changes))
    yield from ([address] for address in changes)


@dataclass(frozen=True, eq=False)
class Work:
    """Its edits give a new draft, or raise InputError or ValueError."""

    base: Parts
    draft: Draft
    played: Parts
    aside: dict[str, str]  # the changes that are kept but not played, with the reason
    scenario: Scenario

    @classmethod
    def of(cls, file: Scenario, base: Parts, draft: Draft) -> "Work":
        played, aside = _played(base, draft.changes)
        return cls(base, draft, played, aside, variant_of(file, played.model))

    @cached_property
    def sliders(self) -> dict[str, list[str]]:
        return reach_of_sliders(self.played.values)

    @cached_property
    def mistakes(self) -> list[tuple[str, str]]:
        """What is playable but hardly meant, and is not so in the file. By address."""
        found = new_mistakes(self.base.model, self.played.model) if self.draft.changes else []
        return [(self.played.address(key), cause) for key, cause in found]

    @property
    def conflicts(self) -> dict[str, Conflict]:
        """Those that she can decide. One that is set aside has nothing to choose."""
        mine = {**self.played.values, **self.draft.changes}
        return {
            address: each
            for address, each in without(self.draft.conflicts, self.aside).items()
            if is_there(address, self.played.values) and each.theirs != mine.get(address)
        }

    def key(self, address: str) -> str:
        if (key := self.played.key(address)) is None:
            raise gone()
        return key

    def has_cell(self, address: str) -> bool:
        if address in self.sliders or address in self.played.values:
            return address not in (thing_of(address), *TITLES, *ORDERS.values())
        return bool(_MAY_BE_EMPTY.fullmatch(address)) and is_there(address, self.played.values)

    def factor(self, address: str) -> Fraction:
        return Fraction(self.draft.changes.get(address, 1))

    def typed_under(self, address: str) -> list[str]:
        """The numbers that a slider does not move."""
        return [each for each in self.sliders.get(address, ()) if each in self.draft.changes]

    def edit(self, address: str, text: str) -> Draft:
        """A slider's percentage is of the file, and a single value's of what it is now."""
        if is_slider(address):
            if address not in self.sliders:
                raise gone()
            return self._slid([address], text)
        if not self.has_cell(address):
            raise gone()
        is_cleared = address.startswith(("targets.", "analysis.players")) and not text.strip()
        return self._typed(Override(self.key(address), "none" if is_cleared else text), [address])

    def with_slip(self, address: str, text: str, found: Sequence[str]) -> Draft:
        """A cause may advise KEY=VALUE. A cell takes only the value."""
        start = f"{self.played.key(address)}="
        said = (
            {code: words.replace(start, "") for code, words in in_every_language(each).items()}
            for each in found
        )
        slip = Slip(typed=text, causes=tuple(said))
        return self.draft.but(slips=self.draft.slips | {address: slip})

    def for_players(self, players: str, address: str, text: str) -> Draft:
        """Without a text, that count gets the general value as its own, to be edited."""
        key, value = self.key(address), self.played.values.get(address, 0)
        general = value_text(tuple(value) if isinstance(value, list) else value)
        return self.set(Override(f"players.{players}.{key}", text.strip() or general))

    def without_rule(self, rule: str) -> Draft:
        if rule not in self.played.values[ORDERS["rule"]]:
            return self.draft
        return _labelled(assigned(self.base, self.draft, {rule: None}), self.played)

    def set(self, change: Override) -> Draft:
        """By any key."""
        if sliders := self._sliders_meant(change):
            return self._slid(sliders, str(change.value))
        return self._typed(change, [])

    def _typed(self, change: Override, cells: list[str]) -> Draft:
        model, keys, doubts = typed_into(self.played.model, [change])
        target = take_apart(model, self.played.values)
        wanted = differences(self.played.values, target.values)
        for metric, band in self.base.model.all_targets.items():
            # Back at a suggested band, the target is only suggested again.
            if model.all_targets.get(metric) == band and (key := f"targets.{metric}") in cells:
                wanted[key] = self.base.values.get(key)
        named = cells or [target.address(key) for key in keys]
        # Typing the value that is shown also takes back a change that is set aside.
        wanted |= {x: target.values.get(x) for x in named if x in self.aside}
        draft = _labelled(assigned(self.base, self.draft.settled(named), wanted), target)
        said = {each: tuple(map(in_every_language, doubts)) for each in named[:1] if doubts}
        return self._sound(draft.but(doubts=draft.doubts | said))

    def _slid(self, sliders: Sequence[str], text: str) -> Draft:
        if (factor := factor_in(text)) is None or 0 < factor < _LEAST_FACTOR:
            raise ValueError(Message("workbench.refusal.percent"))
        wanted = dict.fromkeys(sliders, None if factor == 1 else str(factor))
        return self._sound(_labelled(assigned(self.base, self.draft, wanted), self.played))

    def _sound(self, draft: Draft) -> Draft:
        for address, cause in _played(self.base, draft.changes)[1].items():
            if address not in self.aside:
                raise ValueError(cause)
        return draft

    def _sliders_meant(self, change: Override) -> list[str]:
        """Those that a group's key with a percentage stands for, if they cover just that group."""
        if is_single(change.key) or table_of(change.key) != "board":
            return []
        if factor_in(str(change.value)) is None:
            return []
        meant = set(map(self.played.address, setting_values(self.played.model, change.key)))
        start = "region:" if fold(change.key).startswith("region") else "all:"
        found = [
            x for x, under in self.sliders.items() if x.startswith(start) and meant >= {*under}
        ]
        return found if meant == {x for each in found for x in self.sliders[each]} else []

    def release(self, address: str) -> Draft:
        """Drops a change, or all that were typed under a slider."""
        is_live = is_slider(address) and address not in self.aside
        return dropped(self.base, self.draft, self.typed_under(address) if is_live else [address])

    def drop_aside(self, thing: str) -> Draft:
        found = [each for each in self.aside if thing in (each, thing_of(each))]
        return dropped(self.base, self.draft, found)

    def offer_of(self, model: Model) -> Offer:
        target = take_apart(model, self.played.values)
        return offer_between(*(without(each.values, TITLES) for each in (self.played, target)))

    def giving(self, model: Model, factors: Values) -> Draft:
        """A new draft that plays this scenario, with the sliders set as far as it has them."""
        target = take_apart(model, self.base.values)
        there = reach_of_sliders(target.values)
        draft = Draft(changes={each: x for each, x in factors.items() if each in there})
        # Twice, since a card that changes its region comes under other sliders.
        for _ in range(2):
            wanted = differences(values_of(self.base, draft.changes), target.values)
            draft = assigned(self.base, draft, without(wanted, TITLES))
        return _labelled(without_idle_sliders(self.base, draft), target)

    def with_option(self, overrides: Sequence[Override]) -> Draft:
        """The option `set` changes the file, as in any command. That is merged with the draft."""
        clean, factors = Work.of(self.scenario, self.base, Draft()), dict[str, Fraction]()
        model, _, doubts = typed_into(self.base.model, overrides)
        for change in overrides:
            try:
                sliders = clean._sliders_meant(change)
            except InputError:  # a region that an earlier change has made
                continue
            if sliders and (factor := factor_in(str(change.value))) is not None:
                factors |= {each: factors.get(each, Fraction(1)) * factor for each in sliders}
        given = clean.giving(model, {each: str(x) for each, x in factors.items() if x != 1})
        given = given.but(doubts={"": tuple(map(in_every_language, doubts))} if doubts else {})
        if not self.draft.changes:
            return given.but(slips=self.draft.slips)
        changes = without(given.changes, ORDERS.values())
        offer = {each: (self.base.values.get(each), value) for each, value in changes.items()}
        draft = with_offer(self.base, self.draft, offer, "command")
        return draft.but(labels=given.labels | draft.labels)


def _labelled(draft: Draft, parts: Parts) -> Draft:
    model, labels = parts.model, dict(draft.labels)
    rules = dict(zip(parts.values[ORDERS["rule"]], model.house_rules, strict=True))
    for thing in set(map(thing_of, draft.changes)) - labels.keys():
        if thing in rules:
            labels[thing] = in_every_language(rule_in_words(rules[thing], model.board))
        elif name := name_of(thing, parts.values):
            labels[thing] = in_every_language(name)
    return draft.but(labels=labels)
