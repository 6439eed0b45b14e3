"""From a card's clauses to its steps: whom each is about. Where that is in doubt, it is refused."""

import re

from wcsim.message import Message
from wcsim.scenario.model.limits import MAX_NEWS_STEPS
from wcsim.scenario.model.news import ONE_PICKED, Effect, Step, Target, Who
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.clauses import Clause
from wcsim.scenario.text.news.effects import EFFECTS, Phrase, Use
from wcsim.scenario.text.news.explain import TOO_MANY_STEPS
from wcsim.scenario.text.news.german import is_backwards
from wcsim.scenario.text.news.icons import could_be_target, unknown_target_icon
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.parties import Party, read_party
from wcsim.scenario.text.news.tokens import Tokens
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES

_POINTS_BACK = re.compile(r"\b(?:this|that|diese[rnm]) (?:player|spieler)\b", re.IGNORECASE)
_THE_PLAYER = re.compile(r"\b(?:the|de[rmn]) (?:player|spieler)$", re.IGNORECASE)
_ALL = re.compile(r"(?:all|alle[sn]?|sämtliche)\b", re.IGNORECASE)
# Forms of a verb that speak to the drawer.
_COMMAND = re.compile(
    r"get|gain|receive|collect|take|draw|lose|discard|pay|give|go|move|advance|\w+st|nimm|gib|geh"
    r"|zahl|zieh|(?:zahl|bezahl|erhalt|bekomm|kassier|zieh|verlier|geh|rück|spring)e",
    re.IGNORECASE,
)
_VERBS = ("GAIN", "LOSE", "PAY", "GIVE", "GO", "MOVE")
_PAYMENTS = (Effect.PAY, Effect.PAY_HALF, Effect.PAY_PERCENT)
_OWN_STEP = Message("cause.card.own_step")


class CardReader:
    def __init__(self, tokens: Tokens, use: Use) -> None:
        self._tokens, self._use = tokens, use
        self._subject = [Target()]
        self._is_stated = False  # whether the card names that subject
        self._names_others = False  # whether any clause so far names a target
        self._before: Match | None = None  # the clause
        self._was_backwards = False
        self._steps: list[Step] = []

    def read(self, clauses: list[Clause]) -> tuple[Step, ...]:
        otherwise = False
        for joint, match in clauses:
            subject = match.first("subject")
            goes_on = joint in ("comma", "space") or (joint == "line" and not subject)
            otherwise = bool(match.first("else")) or (otherwise and goes_on)
            self._check_pointers(match)
            if subject or match.name == "for_the_table":
                self._subject = self._party(subject) if subject else [Target()]
                self._check_reach(match, after_subject=self._is_stated and goes_on)
                self._is_stated = bool(subject)
            else:
                self._check_implied(joint, match)
            effect = match.all(*EFFECTS)[0]
            self._was_backwards = is_backwards(match, self._tokens.text)
            phrase = Phrase(
                effect,
                self._subject,
                self._is_stated,
                self._tokens,
                self._was_backwards,
                self._use,
            )
            self._steps += [Step(**x, otherwise=otherwise) for x in EFFECTS[effect.name](phrase)]
            if len(self._steps) > MAX_NEWS_STEPS:
                raise ValueError(TOO_MANY_STEPS)
            self._before = match
            self._names_others |= bool(match.first("party"))
        for _, match in clauses:
            for rest in match.all("REST"):
                self._settle_rest(self._text(rest), is_payer=bool(match.first("payer")))
            self._check_leader(match)
        if any(step.effect == Effect.WIN for step in self._steps[:-1]):
            raise ValueError(Message("cause.card.wins_what", text=quoted(self._tokens.text)))
        return tuple(self._steps)

    def _check_leader(self, match: Match) -> None:
        """The word is also a card, and the piece that a player moves."""
        parts = match.all("same_amount")
        if not {Who.LEADING, Who.LAST} & {x for step in self._steps for x in step.parties}:
            return
        if match.first("move_by", "move_to", "crisis", "sent_to_crisis", "winner"):
            parts += match.all("TARGET")
        if any(self._text(each).lower() == quoted("leader") for each in parts):
            raise ValueError(Message("cause.card.which_leader", text=self._text(match)))

    def _text(self, match: Match) -> str:
        return quoted(self._tokens.text[match.start : match.end])

    def _named_so_far(self) -> set[Target]:
        """Each that could be one player other than the drawer."""
        named = (each for step in self._steps for each in (step.target, step.to))
        return {x for x in named if x.who in (*ONE_PICKED, Who.PROPERTY, Who.ROLLED_CITY)}

    def _party(self, subject: Match) -> Party:
        """`that player` is the one whom the card has picked, and else the drawer."""
        named = self._named_so_far()
        if not named or not _POINTS_BACK.search(self._text(subject)):
            return read_party(subject, self._tokens)
        return list(named)

    def _check_pointers(self, match: Match) -> None:
        named = self._named_so_far()
        names_drawer = any(step.is_personal for step in self._steps)
        is_clear = len(named) == 1 and all(x.is_player for x in named) and not names_drawer
        for party in match.all("subject", "receiver", "payer") if named else ():
            words = self._tokens.text[party.start : party.end]
            is_alone = party.name == "subject" and _POINTS_BACK.fullmatch(words)
            is_vague = _THE_PLAYER.search(self._tokens.text, 0, party.end)
            if is_vague or (_POINTS_BACK.search(words) and not (is_clear and is_alone)):
                raise ValueError(Message("cause.card.which_player", words=quoted(words)))

    def _is_command(self, match: Match) -> bool:
        verb = match.first(*_VERBS)
        return bool(verb and _COMMAND.fullmatch(self._tokens.atom(verb.start)))

    def _check_implied(self, joint: str, match: Match) -> None:
        """A clause without a target is about the one before, or about the drawer."""
        tokens, text, before = self._tokens, self._text(match), self._before
        has_party = self._is_stated or match.first("receiver", "payer")
        end = match.start if has_party else tokens.starts(match.end)[-1]
        for icon in filter(could_be_target, tokens.unknown_icons(before.end if before else 0, end)):
            raise ValueError(unknown_target_icon(icon))
        if not before and (icons := tokens.unknown_icons(0, match.start)):
            raise ValueError(unknown_target_icon(icons[0]))
        has_verb = match.first("GAIN", "LOSE", "PAY", "GIVE", "GO")
        is_others = self._is_stated and self._subject != [Target()]
        # `Lagos -5b, draw a Leader card`, but not `all players pay 5b and draw a Leader card`
        turns_to_drawer = self._is_command(match) and not (before and self._is_command(before))
        if (
            (joint == "stop" and self._names_others)
            or (is_others and (turns_to_drawer or (joint == "line" and has_verb)))
            or (not self._is_stated and _ALL.match(text, 1) and not match.first("OWN"))
            or self._was_backwards
        ):
            raise ValueError(Message("cause.card.needs_target", text=text))
        shares_verb = before and before.first("change") and before.first("GIVE", "PAY")
        if shares_verb and match.first("receiver") and not has_verb and not match.first("MINUS"):
            raise ValueError(Message("cause.card.amount_too", text=text))

    def _check_reach(self, match: Match, *, after_subject: bool) -> None:
        """A target that comes last is meant by all the amounts before it."""
        text, subject = self._text(match), match.first("subject")
        is_general = match.first("fees") and not match.first("subject", "YOUR", "EVERY")
        if after_subject and (match.first("return_stoxx") or is_general):
            raise ValueError(Message("cause.card.all_or_last", text=text, advice=_OWN_STEP))
        if not subject:
            return
        if match.name == "target_first":
            gap = self._tokens.text[subject.end : match.parts[-1].start]
            is_unsigned = any(x.start == match.parts[-1].start for x in match.all("ICONS", "OWN"))
            is_all = _ALL.fullmatch(self._tokens.text, subject.start, subject.end)
            if is_all and is_unsigned and not gap.strip():
                raise ValueError(Message("cause.card.all_of_what", text=text))
            return
        is_mixed = match.first("PLUS") and match.first("MINUS")
        if match.first("more", "more_signed") and (after_subject or is_mixed):
            raise ValueError(Message("cause.card.which_amount", text=text, advice=_OWN_STEP))
        word = self._tokens.atom(subject.start).lower()
        is_for = match.first("FOR") or match.name == "bare_target_last"
        counts = is_for and word in ("each", "every", "jede", "jeder", "jeden", "jedes")
        if counts and (match.first("GAIN") or not all(x.is_player for x in self._subject)):
            raise ValueError(Message("cause.card.no_counting", text=text))

    def _settle_rest(self, text: str, *, is_payer: bool) -> None:
        """`everyone else` is all but the drawer, or all but the one who collects from them."""
        steps = self._steps
        named = {each for step in steps for each in (step.target, step.to)}
        if all(each.who in (Who.DRAWER, Who.OTHERS) for each in named):
            return
        if not (is_payer and len(steps) == 1 and steps[0].effect in _PAYMENTS):
            raise ValueError(
                Message("cause.card.which_others", text=text, others=WHO_PHRASES[Who.OTHERS])
            )
        steps[0] = steps[0].model_copy(update={"target": Target(who=Who.EVERYONE)})
