"""Whom a card means: `Paris`, `Cairo and Lagos`, `everyone else`, `the bank`."""

from itertools import pairwise

from wcsim.message import Message
from wcsim.scenario.model.news import Target, Who
from wcsim.scenario.text.names import either, fold, quoted
from wcsim.scenario.text.news.explain import NotOnBoardError
from wcsim.scenario.text.news.icons import ICON, could_be_target, unknown_target_icon
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.tokens import Tokens

Party = list[Target]  # empty for the bank

# After these, an icon may be the target itself: `all 🏙️`.
_UNFINISHED = ("all", "alle", "allen", "jede", "jeder", "jeden", "jedem")


def read_party(match: Match, tokens: Tokens) -> Party:
    if match.first("REST"):
        return [Target(who=Who.OTHERS)]
    text = tokens.text[match.start : match.end]
    found = match.all("TARGET", "NAME", "ALL_OF_KIND", "ROLLER")
    party = [target for token in found for target in _targets(token, tokens)]
    regions = {each.name for each in party if each.who == Who.REGION}
    properties = [each.name for each in party if each.who == Who.PROPERTY]
    if len(set(party)) < len(party) or regions & {tokens.names.region_of[x] for x in properties}:
        raise ValueError(Message("cause.card.target_twice", text=quoted(text)))
    if fold(text) in _UNFINISHED:
        for icon in tokens.unknown_icons(match.end, tokens.starts(match.end)[-1]):
            raise ValueError(unknown_target_icon(icon))
    for left, right in pairwise(found):
        icons = ICON.findall(tokens.text, left.end, right.start)
        if not match.first("list_joint") and not all(map(could_be_target, icons)):
            raise ValueError(Message("cause.card.list_or_payment", text=quoted(text)))
    return party


def _targets(token: Match, tokens: Tokens) -> Party:
    if token.name == "ROLLER":
        return [Target(who=token.value)]
    if token.name == "ALL_OF_KIND":
        if found := tokens.names.of_kind(token.value):
            return found
        raise NotOnBoardError(Message("cause.card.none_of_kind", kind=token.value.word))
    targets = token.value
    if len(targets) > 1:
        text = quoted(tokens.text[token.start : token.end])
        raise NotOnBoardError(
            Message("cause.card.ambiguous", text=text, choices=either(_spelt_out(targets)))
        )
    return list(targets)


def _spelt_out(targets: list[Target]) -> list[str]:
    if all(each.name for each in targets) and len({fold(x.name) for x in targets}) == len(targets):
        return [f"'{each.name}'" for each in targets]
    word = targets[0].name.lower()
    return [f'{each.who.word} "{each.name}"' if each.name else f"the {word}" for each in targets]
