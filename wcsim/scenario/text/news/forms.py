"""How each News effect is written: in help, by wcsim, and in all the ways that a designer may."""

import re
from dataclasses import dataclass

from wcsim.scenario.model.news import Effect, Thing
from wcsim.scenario.text.cells import MONEY_UNIT
from wcsim.scenario.text.news.phrases import WHO_PHRASES

_NUMBER = r"(?P<number>[0-9]+(?:[.,'’ ][0-9]+)*)"
_THING = rf"(?P<thing>(?P<money>{MONEY_UNIT})(?!\w)|[^\W\d]+?)(?:[ -]?(?:cards?|karten?|stoxx))?"
_PAYS = r" ?(?:(?:pays?|gives?|zahlt|zahlen) )?"
_TO = r"(?: ?(?:-?>|=>|→) ?| (?:to|an) )"
ENDS = r"(?= ?(?:[;,]|\.?$)| (?:and|und) )"


@dataclass(frozen=True)
class Form:
    """`read` matches what follows the target, up to the receiver or the end of the step."""

    help: str
    written: str
    read: str

    @property
    def has_target(self) -> bool:
        return "{target}" in self.written

    @property
    def has_receiver(self) -> bool:
        return "{to}" in self.written

    @property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.read + (_TO if self.has_receiver else ENDS), re.IGNORECASE)


FORMS = {
    Effect.CHANGE: Form(
        "TARGET +N THING, TARGET -N THING",
        "{target} {amount:+}{unit}",
        rf":? ?(?P<sign>[-+−–—]) ?{_NUMBER} ?{_THING}",
    ),
    Effect.PAY: Form(
        "TARGET 70b > TARGET",
        "{target} {amount}b > {to}",
        rf":?{_PAYS}{_NUMBER} ?(?:{MONEY_UNIT})?",
    ),
    Effect.PAY_HALF: Form(
        "TARGET half cash > TARGET",
        "{target} half cash > {to}",
        rf":?{_PAYS}half(?: (?:their |of their )?(?:cash|money))?",
    ),
    Effect.CRISIS: Form(
        "PLAYER goes into crisis",
        "{target} goes into crisis",
        r":? (?:(?:go(?:es)? )?into )?(?:crisis|Krise)",
    ),
    Effect.RAZE: Form("PLAYER razes a city", "{target} razes a city", r":? razes?(?: a city)?"),
    Effect.SHARE_CASH: Form("share all cash", "share all cash", r"share (?:all )?(?:cash|money)"),
    Effect.RETURN_STOXX: Form("return all STOXX", "return all{unit}", rf"return all {_THING}"),
    Effect.CRAPS: Form("craps", "craps", r"(?:play |one round of )?craps"),
}

WHAT_WE_CAN_PLAY = (
    f"Effects: {', '.join(form.help for form in FORMS.values())}, nothing. "
    f"Targets: a property, a region, {', '.join(WHO_PHRASES.values())}. "
    f"Things: b (money), {', '.join(thing.word for thing in Thing if thing != Thing.MONEY)}. "
    "Put a semicolon between steps."
)
