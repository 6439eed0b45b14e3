"""From the clauses that fitted the grammar to the steps that the engine plays."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from wcsim.scenario.model.limits import MAX_NEWS_STEPS
from wcsim.scenario.model.news import SINGLE_TARGETS, Effect, Step, Target, Thing, Who
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.amounts import Amount, read_amounts
from wcsim.scenario.text.news.clauses import Clause
from wcsim.scenario.text.news.explain import TOO_MANY_STEPS, NotOnBoardError, unknown_target_icon
from wcsim.scenario.text.news.icons import could_be_target
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.tokens import Tokens
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES

Party = list[Target]  # empty for the bank
Parts = dict[str, Any]  # of a Step

_DRAWER = [Target()]
_BY_CASH = (Who.RICHEST, Who.POOREST, Who.TWO_POOREST)
_BY_ROLL = (Who.LOWEST_ROLL, Who.HIGHEST_ROLL)
_MOVE_CASH = (Effect.PAY, Effect.PAY_HALF, Effect.PAY_PERCENT, Effect.CHANGE, Effect.CHANGE_PERCENT)


class Reading(NamedTuple):
    steps: tuple[Step, ...]
    doubts: tuple[str, ...] = ()


class CardReader:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.doubts: list[str] = []
        self.subject = _DRAWER
        self.is_stated = False  # whether the card names its subject
        self.mentioned: list[Target] = []
        self.rest = ""  # the card's words for "everyone else"

    def read(self, clauses: list[Clause]) -> Reading:
        steps: list[Step] = []
        since, otherwise, before = 0, False, 0
        for joint, match in clauses:
            subject = match.first("subject")
            goes_on = joint in ("comma", "space") or (joint == "line" and not subject)
            otherwise = bool(match.first("else")) or (otherwise and goes_on)
            if subject or match.name == "for_the_table":
                self.subject = self.party(subject) if subject else _DRAWER
                if match.name != "target_first":
                    self._check_reach(match, after_subject=self.is_stated and goes_on)
                self.is_stated, since = bool(subject), len(steps)
            else:
                self._check_implied(joint, match, before)
            deed = match.all(*_DEEDS)[0]
            steps += [Step(**each, otherwise=otherwise) for each in _DEEDS[deed.name](self, deed)]
            if len(steps) > MAX_NEWS_STEPS:
                raise ValueError(TOO_MANY_STEPS)
            self._check_picked_anew(steps[since:])
            before = match.end
        if self.rest and any(each.who != Who.DRAWER for each in self.mentioned):
            raise ValueError(
                f"{quoted(self.rest)} could leave out the drawer or another player; "
                f"write '{WHO_PHRASES[Who.OTHERS]}' or 'everyone'"
            )
        return Reading(tuple(steps), tuple(dict.fromkeys(self.doubts)))

    def text(self, match: Match) -> str:
        return self.tokens.text[match.start : match.end]

    def party(self, match: Match) -> Party:
        if rest := match.first("REST"):
            self.rest = self.text(rest)
            return [Target(who=Who.OTHERS)]
        party: Party = []
        for token in match.all("TARGET", "NAME", "ALL_OF_KIND"):
            party += self._targets(token)
        regions = {each.name for each in party if each.who == Who.REGION}
        if len(set(party)) < len(party) or any(
            each.who == Who.PROPERTY and self.tokens.names.region_of[each.name] in regions
            for each in party
        ):
            raise ValueError(f"{quoted(self.text(match))} names a target twice")
        self.mentioned += party
        return party

    def _targets(self, token: Match) -> Party:
        if token.name == "ALL_OF_KIND":
            if found := self.tokens.names.of_kind(token.value):
                return found
            raise NotOnBoardError(f"the board has no {token.value.word}")
        targets, doubt = token.value
        if len(targets) > 1:
            raise NotOnBoardError(_ambiguous(self.text(token), targets))
        self.doubts += [doubt] if doubt else []
        return list(targets)

    def _check_implied(self, joint: str, match: Match, before: int) -> None:
        """A clause without a target is about the one before, or about the drawer."""
        text = quoted(self.text(match))
        if joint == "stop":
            raise ValueError(f"{text} needs a target before it, such as 'drawer'")
        end = match.start if self.is_stated else self.tokens.starts(match.end)[-1]
        if not match.first("receiver", "payer") or self.is_stated:
            icons = self.tokens.unknown_icons(before, end)
        else:
            icons = self.tokens.unknown_icons(before, match.start)
        for icon in filter(could_be_target, icons):
            raise ValueError(unknown_target_icon(icon))
        if joint == "start" and (icons := self.tokens.unknown_icons(0, match.start)):
            self.doubts.append(f"the icon {icons[0]} is no target, so {text} is for the drawer")
        if joint == "line" and self.is_stated and match.first("GAIN", "LOSE", "PAY", "GIVE", "GO"):
            self.doubts.append(f"{text} has no target, and is read as for the one before it")

    def _check_reach(self, match: Match, *, after_subject: bool) -> None:
        """A target that comes last is meant by all the amounts before it."""
        subject, text = match.first("subject"), quoted(self.text(match))
        if not subject:
            if after_subject and match.first("return_stoxx"):
                self.doubts.append(f"{text} is read as for all players")
            return
        mixed = match.first("PLUS") and match.first("MINUS")
        if match.first("more", "more_signed") and (after_subject or mixed):
            self.doubts.append(f"all of {text} is read as for {self.text(subject)}")
        words = self.text(subject).lower().split()
        counts = match.first("FOR") and words[0] in ("each", "every", "jede", "jeden")
        if counts and not all(each.is_player for each in self.subject):
            self.doubts.append(f"{text} is read as for every owner, not only the drawer")

    def _check_picked_anew(self, steps: list[Step]) -> None:
        for index, step in enumerate(steps):
            who, earlier = step.target.who, steps[:index]
            words = f"'{WHO_PHRASES.get(who)}'"
            if who in _BY_ROLL and any(each.target.who == who for each in earlier):
                self.doubts.append(
                    f"{words} is rolled anew for each step, so it may hit two players"
                )
            if who in _BY_CASH and any(
                each.effect in _MOVE_CASH and each.thing == Thing.MONEY for each in earlier
            ):
                self.doubts.append(
                    f"{words} is found anew after cash has moved, and may then be another player; "
                    "put the money last"
                )

    def change(self, deed: Match) -> Iterator[Parts]:
        if not self.subject:
            raise ValueError(f"{quoted(self.text(deed))} needs a player or property, not the bank")
        gains = deed.first("GAIN")
        verb = 1 if gains else -1 if deed.first("LOSE", "PAY", "GIVE", "RETURN") else 0
        amounts = read_amounts(deed, self.tokens, self.doubts)
        if verb < 0 < amounts[0].sign:
            raise ValueError(f"{quoted(self.text(deed))} says both a loss and a gain")
        if deed.name == "gift" and not (verb or amounts[0].sign or deed.first("FOR")):
            raise ValueError(f"{quoted(amounts[0].text)} needs a sign: + or -")
        if deed.first("army") and any(self._is_city(each) for each in self.subject):
            raise ValueError("a city's Corpz change in the city, not in its owner's army")
        sign, signed = verb or 1, []
        for amount in amounts:
            if not amount.sign and not verb and sign < 0:
                self.doubts.append(f"{quoted(amount.text)} has no sign, and is read as a loss")
            sign = amount.sign or sign
            signed.append(amount._replace(sign=sign))
        for target, amount in product(self.subject, signed):
            yield self._changed(target, amount, is_paid=bool(deed.first("PAY")))

    def _is_city(self, target: Target) -> bool:
        if target.who == Who.PROPERTY:
            return target in self.tokens.names.of_kind(Kind.CITY)
        return not target.is_player and target.who != Who.OCEANS

    def _changed(self, target: Target, amount: Amount, *, is_paid: bool) -> Parts:
        text = quoted(amount.text)
        if not amount.names_thing and not is_paid:
            if not target.is_player:
                raise ValueError(f"{text} does not say of what; add cash, corpz or another thing")
            self.doubts.append(f"{text} does not say of what, and is read as cash")
        if amount.is_percent and amount.sign > 0 and not any(map(str.isdigit, amount.text)):
            if amount.size == 100:
                raise ValueError(f"{text} can be lost, but not gained; +100% doubles what is held")
            self.doubts.append(f"{text} is read as +{amount.size}% of what is held")
        effect = Effect.CHANGE_PERCENT if amount.is_percent else Effect.CHANGE
        size = amount.sign * amount.size
        return {"effect": effect, "target": target, "thing": amount.thing, "amount": size}

    def payment(self, deed: Match) -> Iterator[Parts]:
        receiver, payer = deed.first("receiver"), deed.first("payer")
        payers = self.party(payer) if payer else self.subject
        receivers = self.party(receiver) if receiver else self.subject
        amounts, text = read_amounts(deed, self.tokens, self.doubts), quoted(self.text(deed))
        backwards = -1 if payer else 1
        if deed.name != "handover" and any(each.sign == backwards for each in amounts):
            raise ValueError(f"the sign in {text} contradicts who pays whom; leave it out")
        is_money = all(each.thing == Thing.MONEY for each in amounts)
        if not self.is_stated and receivers and payers:
            if (
                not is_money
                and receiver
                and not any(x.sign for x in amounts)
                and len(deed.parts) < 4
            ):
                payers = [] if deed.parts[0].name == "sum" else payers
            elif receiver and amounts[0].sign:
                self.doubts.append(f"{text} is read as a payment by the drawer")
        if len(receivers) > 1 and payers and not deed.first("EACH"):
            self.doubts.append(f"in {text}, each of them is paid the whole amount")
        if not payers and not receivers:
            raise ValueError(f"{text} needs a player or property, not only the bank")
        if not payers or not receivers:
            for target, amount in product(payers or receivers, amounts):
                yield self._changed(target, amount._replace(sign=-1 if payers else 1), is_paid=True)
            return
        if not is_money:
            raise ValueError(
                f"cannot play {text}: only money passes between players. "
                "Write a loss and a gain, such as 'richest -1 oil; poorest +1 oil'"
            )
        for target, to, amount in product(payers, receivers, amounts):
            if to.who not in SINGLE_TARGETS:
                raise ValueError(
                    f"'{to.name or WHO_PHRASES[to.who]}' cannot be paid: only a property, the "
                    "drawer, the richest or the poorest can be paid. Write a loss and a gain"
                )
            if amount.is_percent and amount.size == 50:
                yield {"effect": Effect.PAY_HALF, "target": target, "to": to}
            else:
                effect = Effect.PAY_PERCENT if amount.is_percent else Effect.PAY
                yield {"effect": effect, "target": target, "to": to, "amount": amount.size}

    def things(self, deed: Match) -> list[Thing]:
        word, icons = deed.first("THING"), deed.first("ICONS")
        return list(dict.fromkeys(word.value if word else icons.value if icons else [Thing.MONEY]))

    def scaling(self, deed: Match) -> Iterator[Parts]:
        percent = deed.all("SCALE")[0].value
        for parts, thing in product(self.plain(deed, Effect.CHANGE_PERCENT), self.things(deed)):
            yield parts | {"thing": thing, "amount": percent}

    def plain(self, deed: Match, effect: Effect) -> Iterator[Parts]:
        if not self.subject:
            raise ValueError(f"{quoted(self.text(deed))} needs a player, not the bank")
        return ({"effect": effect, "target": target} for target in self.subject)

    def share_cash(self, deed: Match) -> Iterator[Parts]:
        share, who = deed.first("SHARE"), deed.first("WHO")
        is_everyones = who.value == Who.EVERYONE if who else not deed.first("OWN")
        if self.things(deed) != [Thing.MONEY] or (share and share.value < 100) or not is_everyones:
            raise ValueError(
                f"cannot play {quoted(self.text(deed))}: only all the cash of all players can be "
                "shared; write 'share all cash'"
            )
        yield {"effect": Effect.SHARE_CASH}

    def return_stoxx(self, deed: Match) -> Iterator[Parts]:
        if deed.all("SHARE")[0].value < 100:
            raise ValueError(f"{quoted(self.text(deed))} needs a target, such as 'everyone'")
        return ({"effect": Effect.RETURN_STOXX, "thing": thing} for thing in self.things(deed))


# For each rule of the grammar that is an effect, the parts of its steps.
_DEEDS: dict[str, Callable[[CardReader, Match], Iterator[Parts]]] = {
    **dict.fromkeys(("change", "labelled", "gift", "levy", "afterthought"), CardReader.change),
    **dict.fromkeys(("payment", "collection", "handover", "transfer"), CardReader.payment),
    "scaling": CardReader.scaling,
    "crisis": lambda card, deed: card.plain(deed, Effect.CRISIS),
    "sent_to_crisis": lambda card, deed: card.plain(deed, Effect.CRISIS),
    "raze": lambda card, deed: card.plain(deed, Effect.RAZE),
    "share_cash": CardReader.share_cash,
    "return_stoxx": CardReader.return_stoxx,
    "craps": lambda card, deed: iter([{"effect": Effect.CRAPS}]),
}


def _ambiguous(text: str, targets: list[Target]) -> str:
    if (
        len({each.who for each in targets}) == len(targets)
        and len({x.name.lower() for x in targets} - {""}) == 1
    ):
        name = targets[0].name
        readings = [
            f'{x.who.word} "{x.name}"' if x.name else f"the {name.lower()}" for x in targets
        ]
    else:
        readings = [f"'{each.name}'" for each in targets]
    return f"{quoted(text)} is ambiguous; write {' or '.join(readings)}"
