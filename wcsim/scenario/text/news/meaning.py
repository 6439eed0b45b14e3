"""From a card's clauses to its steps: whom each is about, and what is doubtful in that."""

import re
from typing import NamedTuple

from wcsim.scenario.model.limits import MAX_NEWS_STEPS
from wcsim.scenario.model.news import Effect, Step, Target, Thing, Who
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.clauses import Clause
from wcsim.scenario.text.news.effects import EFFECTS, Phrase
from wcsim.scenario.text.news.explain import TOO_MANY_STEPS
from wcsim.scenario.text.news.icons import could_be_target, unknown_target_icon
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.parties import read_party
from wcsim.scenario.text.news.tokens import Tokens
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES

_BY_CASH = (Who.RICHEST, Who.POOREST, Who.TWO_POOREST)
_BY_ROLL = (Who.LOWEST_ROLL, Who.HIGHEST_ROLL)
_POINTS_BACK = re.compile(r"(?:this|that|diese[rnm]) (?:player|spieler)", re.IGNORECASE)
_PAYMENTS = (Effect.PAY, Effect.PAY_HALF, Effect.PAY_PERCENT)


class Reading(NamedTuple):
    steps: tuple[Step, ...]
    doubts: tuple[str, ...] = ()


class CardReader:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._doubts: list[str] = []
        self._subject = [Target()]
        self._is_stated = False  # whether the card names that subject
        self._names_others = False  # whether any clause so far names a target
        self._before: Match | None = None  # the clause

    def read(self, clauses: list[Clause]) -> Reading:
        steps: list[Step] = []
        since, otherwise = 0, False
        for joint, match in clauses:
            subject = match.first("subject")
            goes_on = joint in ("comma", "space") or (joint == "line" and not subject)
            otherwise = bool(match.first("else")) or (otherwise and goes_on)
            if subject or match.name == "for_the_table":
                self._subject = (
                    read_party(subject, self._tokens, self._doubts) if subject else [Target()]
                )
                self._check_reach(match, after_subject=self._is_stated and goes_on)
                self._is_stated, since = bool(subject), len(steps)
            else:
                self._check_implied(joint, match)
            effect = match.all(*EFFECTS)[0]
            phrase = Phrase(effect, self._subject, self._is_stated, self._tokens, self._doubts)
            steps += [Step(**parts, otherwise=otherwise) for parts in EFFECTS[effect.name](phrase)]
            if len(steps) > MAX_NEWS_STEPS:
                raise ValueError(TOO_MANY_STEPS)
            self._check_picked_anew(steps[since:])
            self._before = match
            self._names_others |= bool(match.first("party"))
        for rest in (each for _, match in clauses for each in match.all("REST")):
            steps = self._with_rest(steps, self._text(rest))
        return Reading(tuple(steps), tuple(dict.fromkeys(self._doubts)))

    def _text(self, match: Match) -> str:
        return quoted(self._tokens.text[match.start : match.end])

    def _check_implied(self, joint: str, match: Match) -> None:
        """A clause without a target is about the one before, or about the drawer."""
        tokens, text, before = self._tokens, self._text(match), self._before
        if joint == "stop" and self._names_others:
            raise ValueError(f"{text} needs a target before it, such as 'drawer'")
        has_party = self._is_stated or match.first("receiver", "payer")
        end = match.start if has_party else tokens.starts(match.end)[-1]
        for icon in filter(could_be_target, tokens.unknown_icons(before.end if before else 0, end)):
            raise ValueError(unknown_target_icon(icon))
        if not before and (icons := tokens.unknown_icons(0, match.start)):
            self._doubts.append(f"the icon {icons[0]} is no target, so {text} is for the drawer")
        has_verb = match.first("GAIN", "LOSE", "PAY", "GIVE", "GO")
        if joint == "line" and self._is_stated and has_verb:
            self._doubts.append(f"{text} has no target, and is read as for the one before it")
        shares_verb = before and before.first("change") and before.first("GIVE", "PAY")
        if shares_verb and match.first("receiver") and not has_verb and not match.first("MINUS"):
            raise ValueError(
                f"{text} does not show whether the amount before it goes there too; "
                "write each as a step with its own target"
            )

    def _check_reach(self, match: Match, *, after_subject: bool) -> None:
        """A target that comes last is meant by all the amounts before it."""
        text, subject = self._text(match), match.first("subject")
        is_general = match.first("fees") and not match.first("subject", "YOUR", "EVERY")
        if after_subject and (match.first("return_stoxx") or is_general):
            self._doubts.append(f"{text} is read as for all players")
        if subject and self._names_others and _POINTS_BACK.match(self._text(subject), 1):
            self._doubts.append(f"{self._text(subject)} is read as the drawer, not the one before")
        if not subject or match.name == "target_first":
            return
        is_mixed = match.first("PLUS") and match.first("MINUS")
        if match.first("more", "more_signed") and (after_subject or is_mixed):
            self._doubts.append(f"all of {text} is read as for {self._text(subject)}")
        word = self._tokens.atom(subject.start).lower()
        counts = match.first("FOR") and word in ("each", "every", "jede", "jeden")
        if counts and not all(each.is_player for each in self._subject):
            self._doubts.append(f"{text} is read as for every owner, not only the drawer")

    def _check_picked_anew(self, steps: list[Step]) -> None:
        """The steps share the words for their target, but the engine finds it for each."""
        for index, step in enumerate(steps):
            who, earlier = step.target.who, steps[:index]
            if who in _BY_ROLL and any(each.target.who == who for each in earlier):
                cause = "is rolled anew for each step, so it may hit two players"
            elif who in _BY_CASH and any(map(_moves_cash, earlier)):
                cause = "is found anew after cash has moved, and may then be another player"
            else:
                continue
            self._doubts.append(f"'{WHO_PHRASES[who]}' {cause}")

    def _with_rest(self, steps: list[Step], text: str) -> list[Step]:
        """`everyone else` is all but the drawer, or all but the one whom they pay."""
        named = {each for step in steps for each in (step.target, step.to)}
        if all(each.who in (Who.DRAWER, Who.OTHERS) for each in named):
            return steps
        if len(steps) == 1 and steps[0].effect in _PAYMENTS:
            self._doubts.append(f"{text} is read as including the drawer")
            return [steps[0].model_copy(update={"target": Target(who=Who.EVERYONE)})]
        raise ValueError(
            f"{text} could leave out the drawer or another player; "
            f"write '{WHO_PHRASES[Who.OTHERS]}' or 'everyone'"
        )


def _moves_cash(step: Step) -> bool:
    is_change = step.effect in (Effect.CHANGE, Effect.CHANGE_PERCENT)
    return step.effect in _PAYMENTS or (is_change and step.thing == Thing.MONEY)
