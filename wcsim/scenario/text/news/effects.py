"""What each effect of the grammar does, as the parts of its steps."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from wcsim.message import Message, joined
from wcsim.scenario.model.news import SINGLE_TARGETS, Effect, Target, Thing, Who
from wcsim.scenario.model.words import STOXX_TYPES, Kind
from wcsim.scenario.text.cells import read_whole
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.amounts import Amount, read_amounts, stoxx_or_money
from wcsim.scenario.text.news.icons import ICON
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.parties import Party, read_party
from wcsim.scenario.text.news.places import only_place
from wcsim.scenario.text.news.tokens import Tokens
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES

Parts = dict[str, Any]  # of a Step
# A verb of gain that takes away: `take 5b away`, `zieht 1 Corpz ab`.
_TAKES_AWAY = re.compile(r".* (?:away|ab)\b|(?:take|draw|zieh|nimm|nehm).* (?:back|zurück)\b", re.I)


class Use(Enum):
    """Where a text stands, which decides what a change of the fees means if it does not say."""

    CARD = auto()  # or a field
    RULE = auto()
    FROM_THEN_ON = auto()  # a rule that, once it applies, does so in every round
    AT_TIMES = auto()  # one that applies in round after round, and may stop


class Phrase(NamedTuple):
    """One effect on a card, with the target that it is about."""

    match: Match
    subject: Party
    is_stated: bool  # whether the card names that target; if not, it is the drawer
    tokens: Tokens
    is_backwards: bool = False  # the subject is paid, as in `Dir zahlt die Bank`
    use: Use = Use.CARD

    @property
    def text(self) -> str:
        return quoted(self.tokens.text[self.match.start : self.match.end])

    def has(self, *names: str) -> bool:
        return bool(self.match.first(*names))

    def party(self, role: str) -> Party:
        """Whom the effect names in this role, or else its subject."""
        named = self.match.first(role)
        return read_party(named, self.tokens) if named else self.subject

    def amounts(self) -> list[Amount]:
        amounts = read_amounts(self.match, self.tokens)
        for each in amounts if self.has("PAY") else ():
            if each.thing == Thing.BIO and each.text.lower().endswith("bio"):
                raise ValueError(stoxx_or_money(each.size, each.text))
        return amounts

    def things(self) -> list[Thing]:
        shown = self.match.first("THING", "ICONS")
        return list(dict.fromkeys(shown.value)) if shown else [Thing.MONEY]

    def targets(self) -> Party:
        if not self.subject:
            raise ValueError(Message("cause.card.not_the_bank", text=self.text))
        return self.subject


def _change(phrase: Phrase) -> Iterator[Parts]:
    targets = phrase.targets()
    if phrase.has("EACH") and not phrase.is_stated:
        targets = [Target(who=Who.EVERYONE)]
    if phrase.has("army") and any(_is_city(each, phrase.tokens) for each in targets):
        raise ValueError(Message("cause.card.city_corpz"))
    for target, amount in product(targets, _signed(phrase)):
        if not amount.names_thing and not phrase.has("PAY"):
            cause = Message("cause.card.of_what_cash")
            raise ValueError(joined([quoted(amount.text), cause]))
        yield _changed(target, amount)


def _signed(phrase: Phrase) -> Iterator[Amount]:
    """An amount without a sign has that of the verb, or of the amount before it."""
    verb = 1 if phrase.has("GAIN") else -1 if phrase.has("LOSE", "PAY", "GIVE", "RETURN") else 0
    amounts = phrase.amounts()
    takes_away = verb > 0 and phrase.has("AWAY") and _TAKES_AWAY.match(phrase.text[1:])
    if takes_away:
        raise ValueError(Message("cause.card.gain_or_loss", text=phrase.text))
    if verb < 0 < amounts[0].sign:
        raise ValueError(Message("cause.card.both_ways", text=phrase.text))
    if not (verb or amounts[0].sign or phrase.has("FOR")):
        raise ValueError(Message("cause.card.no_sign", text=phrase.text))
    sign = verb or 1
    for amount in amounts:
        if not amount.sign and not verb and sign < 0:
            raise ValueError(Message("cause.card.add_sign", text=quoted(amount.text)))
        sign = amount.sign or sign
        yield amount._replace(sign=sign)


def _is_city(target: Target, tokens: Tokens) -> bool:
    if target.who == Who.PROPERTY:
        return target in tokens.names.of_kind(Kind.CITY)
    return not target.is_player and target.who != Who.OCEANS


def _changed(target: Target, amount: Amount) -> Parts:
    if amount.is_percent and amount.sign > 0 and not any(map(str.isdigit, amount.text)):
        text = quoted(amount.text)
        if amount.size == 100:
            raise ValueError(Message("cause.card.only_lost", text=text))
        raise ValueError(Message("cause.card.whose_share", text=text, size=amount.size))
    effect = Effect.CHANGE_PERCENT if amount.is_percent else Effect.CHANGE
    size = amount.sign * amount.size
    return {"effect": effect, "target": target, "thing": amount.thing, "amount": size}


def _payment(phrase: Phrase) -> Iterator[Parts]:
    """With the bank at one end, it is a gain or a loss."""
    payers, receivers, amounts = phrase.party("payer"), phrase.party("receiver"), phrase.amounts()
    if phrase.is_backwards:
        payers, receivers = receivers, payers
    backwards = -1 if phrase.has("payer") else 1
    if phrase.match.name != "handover" and any(each.sign == backwards for each in amounts):
        raise ValueError(Message("cause.card.sign_contradicts", text=phrase.text))
    is_money = all(each.thing == Thing.MONEY for each in amounts)
    if (
        receivers
        and not phrase.is_stated
        and not phrase.has("payer", "PAY", "GIVE", "LOSE", "RETURN")
    ):
        if amounts[0].sign:
            raise ValueError(Message("cause.card.who_pays", text=phrase.text))
        if not is_money:
            payers = []  # `2 oil to Paris`
    if not payers and not receivers:
        raise ValueError(Message("cause.card.only_the_bank", text=phrase.text))
    if not payers or not receivers:
        for target, amount in product(payers or receivers, amounts):
            yield _changed(target, amount._replace(sign=-1 if payers else 1))
        return
    if not is_money:
        raise ValueError(Message("cause.card.only_money", text=phrase.text))
    if len(receivers) > 1 and not phrase.has("EACH"):
        raise ValueError(Message("cause.card.shared_or_each", text=phrase.text))
    yield from (_paid(*each) for each in product(payers, receivers, amounts))


def _paid(target: Target, to: Target, amount: Amount) -> Parts:
    if to.who not in SINGLE_TARGETS:
        raise ValueError(Message("cause.card.several_paid", who=to.name or WHO_PHRASES[to.who]))
    if amount.is_percent and amount.size == 50:
        return {"effect": Effect.PAY_HALF, "target": target, "to": to}
    effect = Effect.PAY_PERCENT if amount.is_percent else Effect.PAY
    return {"effect": effect, "target": target, "to": to, "amount": amount.size}


def _scaling(phrase: Phrase) -> Iterator[Parts]:
    percent = phrase.match.all("SCALE")[0].value
    for parts, thing in product(_befalls(Effect.CHANGE_PERCENT, phrase), phrase.things()):
        yield parts | {"thing": thing, "amount": percent}


def _befalls(effect: Effect, phrase: Phrase) -> Iterator[Parts]:
    return ({"effect": effect, "target": target} for target in phrase.targets())


def _share_cash(phrase: Phrase) -> Iterator[Parts]:
    share, who = phrase.match.first("SHARE"), phrase.match.first("WHO")
    is_everyones = who.value == Who.EVERYONE if who else not phrase.has("OWN")
    if phrase.things() != [Thing.MONEY] or (share and share.value < 100) or not is_everyones:
        raise ValueError(Message("cause.card.share_all", text=phrase.text))
    yield {"effect": Effect.SHARE_CASH}


def _return_stoxx(phrase: Phrase) -> Iterator[Parts]:
    share = phrase.match.first("SHARE")
    if (share and share.value < 100) or max(phrase.things()) >= STOXX_TYPES:
        raise ValueError(Message("cause.card.target_first", text=phrase.text))
    return ({"effect": Effect.RETURN_STOXX, "thing": thing} for thing in phrase.things())


def _fees(phrase: Phrase) -> Iterator[Parts]:
    """Fees without an owner or a place are all fees."""
    is_general = phrase.match.name == "fees" and not phrase.has("subject", "YOUR")
    spans = phrase.match.all("span")
    if len(spans) > 1:
        raise ValueError(Message("cause.card.two_spans", text=phrase.text))
    percent, rounds = _fee_percent(phrase), 0
    is_factor = percent >= 0 and not phrase.has("percent")
    if not spans and phrase.use in (Use.FROM_THEN_ON, Use.AT_TIMES):
        # `fees double` may well be meant to happen in each round.
        if not is_factor or phrase.has("FEE_SCALE", "MULTIPLY"):
            raise ValueError(Message("cause.card.piles_up", text=phrase.text))
        if phrase.use == Use.AT_TIMES:
            raise ValueError(Message("cause.card.how_long", text=phrase.text))
    if word := phrase.match.first("SPAN"):
        rounds = word.value
    elif spans and not phrase.has("FROM_NOW") and not (rounds := _number_in(spans[0])):
        raise ValueError(Message("cause.card.no_time", text=phrase.text))
    parts = {"effect": Effect.CHANGE_FEES, "amount": percent, "rounds": rounds}
    if is_factor and not rounds and _is_level(phrase):
        parts = {"effect": Effect.SCALE_FEES, "amount": 1 + percent // 100}
    for target in [Target(who=Who.EVERYONE)] if is_general else phrase.targets():
        if target in phrase.tokens.names.of_kind(Kind.INFLUENCE):
            raise ValueError(Message("cause.card.no_fee", name=quoted(target.name)))
        yield parts | {"target": target}


def _is_level(phrase: Phrase) -> bool:
    """`ten times the fees` is one. `double fees` and `fees x3` may also be said again and again."""
    if phrase.has("factor", "MULTIPLY", "FOLD"):
        return True
    if phrase.has("FROM_NOW"):
        return phrase.use != Use.CARD
    return phrase.use == Use.FROM_THEN_ON and not phrase.has("span")


def _fee_percent(phrase: Phrase) -> int:
    if scale := phrase.match.first("FEE_SCALE"):
        return int(scale.value)
    if percent := phrase.match.first("percent"):
        trend = phrase.match.first("TREND")
        return _number_in(percent) * (trend.value if trend else -1 if phrase.has("MINUS") else 1)
    if any(each.value < 0 for each in phrase.match.all("TREND")):
        raise ValueError(Message("cause.card.why.fees"))
    if word := phrase.match.first("FACTOR"):
        return 100 * (int(word.value) - 1)
    of_span = [number for span in phrase.match.all("span") for number in span.all("NUMBER")]
    (factor,) = (each for each in phrase.match.all("NUMBER") if each not in of_span)
    return 100 * (read_whole(factor.value) - 1)


def _win(phrase: Phrase) -> Iterator[Parts]:
    """An icon after `wins` may be the prize."""
    tokens, end = phrase.tokens, phrase.match.end
    if ICON.search(tokens.text, end):
        raise ValueError(Message("cause.card.wins_what", text=quoted(tokens.text)))
    if len(phrase.targets()) > 1:
        raise ValueError(Message("cause.card.one_winner"))
    return _befalls(Effect.WIN, phrase)


def _number_in(match: Match) -> int:
    return read_whole(match.all("NUMBER")[0].value)


def _move_by(phrase: Phrase) -> Iterator[Parts]:
    signs = {each.value for each in phrase.match.all("WAY")}
    signs |= {sign for name, sign in (("PLUS", 1), ("MINUS", -1)) if phrase.has(name)}
    if len(signs) > 1 or not (signs or phrase.has("MOVE")):
        raise ValueError(Message("cause.card.which_way", text=phrase.text))
    amount = _number_in(phrase.match) * max(signs, default=1)
    return (parts | {"amount": amount} for parts in _befalls(Effect.MOVE_BY, phrase))


def _move_to(phrase: Phrase) -> Iterator[Parts]:
    named = phrase.match.all("PLACE")[0]
    text = phrase.tokens.text[named.start : named.end]
    place = only_place(named.value, text)
    if place.kind == Kind.CRISIS and '"' not in text:
        return _befalls(Effect.CRISIS, phrase)
    is_back = any(each.value < 0 for each in phrase.match.all("WAY"))
    if is_back and phrase.tokens.names.places.count(place) > 1:
        raise ValueError(Message("cause.card.next_ahead", text=phrase.text))
    return (parts | {"place": place} for parts in _befalls(Effect.MOVE_TO, phrase))


# By the rule of the grammar.
EFFECTS: dict[str, Callable[[Phrase], Iterator[Parts]]] = {
    **dict.fromkeys(("change", "labelled", "gift", "levy", "afterthought"), _change),
    **dict.fromkeys(("payment", "collection", "handover", "transfer"), _payment),
    **dict.fromkeys(("crisis", "sent_to_crisis"), partial(_befalls, Effect.CRISIS)),
    "scaling": _scaling,
    "raze": partial(_befalls, Effect.RAZE),
    **dict.fromkeys(("fees", "their_fees"), _fees),
    "move_by": _move_by,
    "move_to": _move_to,
    "end_game": lambda phrase: iter([{"effect": Effect.END_GAME}]),
    **dict.fromkeys(("win", "winner"), _win),
    "share_cash": _share_cash,
    "return_stoxx": _return_stoxx,
    "craps": lambda phrase: iter([{"effect": Effect.CRAPS}]),
}
