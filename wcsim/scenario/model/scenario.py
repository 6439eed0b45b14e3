"""A whole scenario: settings, board, News, card piles and targets."""

import hashlib
import weakref
from collections.abc import Callable
from typing import Annotated, Any, Self, TypeAlias, TypeVar

from pydantic import Field, field_validator, model_validator

from wcsim.message import Message, joined
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.consistency import (
    effect_faults,
    layout_faults,
    name_faults,
    news_faults,
    ocean_faults,
)
from wcsim.scenario.model.house_rules import LABELS, HouseRule
from wcsim.scenario.model.labels import TIDY
from wcsim.scenario.model.limits import (
    MAX_FIELDS,
    MAX_HOUSE_RULES,
    MAX_PILE,
    MAX_SIDES,
    MAX_TEXT_LENGTH,
    MIN_FIELDS,
)
from wcsim.scenario.model.news import NewsCard, Step
from wcsim.scenario.model.settings import (
    Analysis,
    BlockParty,
    Bonus,
    Debt,
    Events,
    House,
    Market,
    Model,
    Oceans,
    Pieces,
    PlayerCount,
    Rules,
    Score,
    Start,
)
from wcsim.scenario.model.targets import DEFAULT_TARGETS, SHARES, SUGGESTED_TARGETS, Band, Metric
from wcsim.scenario.model.words import WILD, WIN, Victory

# A setting's value as a file shows it: a choice is its word.
Value: TypeAlias = bool | int | str | tuple[int, ...]
# By the `id` of the whole scenario. Kept outside it, as a changed copy must not inherit them.
_REMEMBERED: dict[int, dict[object, Any]] = {}
T = TypeVar("T")


class Piles(Model):
    """How many of each card the box holds, by the card's number, WILD or WIN."""

    leader: dict[int, Pieces] = dict.fromkeys([*range(1, 10), WILD], 3)
    general: dict[int, Pieces] = dict.fromkeys([3, 4, 5, 6, WIN], 6)

    @field_validator("leader", "general")
    @classmethod
    def _in_order(cls, pile: dict[int, int]) -> dict[int, int]:
        """Equal piles must be laid out alike, or one seed would shuffle them differently."""
        if not all(1 <= face <= MAX_SIDES or face in (WILD, WIN) for face in pile):
            raise ValueError(Message("cause.setting.faces", most=MAX_SIDES))
        if sum(pile.values()) > MAX_PILE:
            raise ValueError(
                Message("cause.setting.large_pile", cards=sum(pile.values()), limit=MAX_PILE)
            )
        return {face: pile[face] for face in sorted(pile) if pile[face]}


class Scenario(Model):
    name: Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH), TIDY]
    description: Annotated[str, Field(max_length=MAX_TEXT_LENGTH), TIDY] = ""
    start: Start = Start()
    rules: Rules = Rules()
    bonus: Bonus = Bonus()
    stoxx: Market = Market()
    oceans: Oceans = Oceans()
    events: Events = Events()
    debt: Debt = Debt()
    score: Score = Score()
    block_party: BlockParty = BlockParty()
    house: House = House()
    analysis: Analysis = Analysis()
    piles: Piles = Piles()
    targets: dict[Metric, Band] = DEFAULT_TARGETS
    board: tuple[BoardField, ...] = Field(min_length=MIN_FIELDS, max_length=MAX_FIELDS)
    news: tuple[NewsCard, ...] = ()
    house_rules: tuple[HouseRule, ...] = Field((), max_length=MAX_HOUSE_RULES)
    # What differs in games of so many players, by key: start.cash, piles.leader.5, news.2.count.
    players: dict[PlayerCount, dict[str, Value]] = Field(default_factory=dict)

    @field_validator("players")
    @classmethod
    def _by_count(cls, players: dict[int, dict[str, Value]]) -> dict[int, dict[str, Value]]:
        return {n: dict(sorted(players[n].items())) for n in sorted(players) if players[n]}

    @field_validator("board")
    @classmethod
    def _by_position(cls, board: tuple[BoardField, ...]) -> tuple[BoardField, ...]:
        return tuple(sorted(board, key=lambda field: field.position))

    @field_validator("targets")
    @classmethod
    def _without_open_bands(cls, targets: dict[Metric, Band]) -> dict[Metric, Band]:
        for metric in SHARES & set(targets):
            if any(abs(end or 0) > 1 for _, end in targets[metric]):
                raise ValueError(Message("cause.setting.share_target", metric=metric))
        # An open band is kept only where it turns a suggestion down.
        stated = (each for each in Metric if each in targets)
        return {x: targets[x] for x in stated if targets[x] != Band() or x in SUGGESTED_TARGETS}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        faults = [*layout_faults(self.board), *name_faults(self.board)]
        causes: list[str] = [Message("cause.board.whole", cause=fault.cause) for fault in faults]
        causes += [*ocean_faults(self.board, self.oceans.fees), *news_faults(self.board, self.news)]
        causes += effect_faults(self.board, self.house_rules)
        if causes:
            raise ValueError(joined(causes, "; "))
        for players in self.players:
            self.for_players(players)
        return self

    @property
    def sold_for(self) -> tuple[int, ...]:
        """The player counts in rising order; none if the scenario does not say."""
        return self.analysis.players

    def for_players(self, players: int) -> "Scenario":
        """The scenario as so many play it, with no values by player count left in it."""
        if not self.varies_by_players:
            return self
        return self._once(players, lambda: self._played_by(players))

    @property
    def varies_by_players(self) -> bool:
        return bool(self.players) or any(rule.varies_by_players for rule in self.house_rules)

    def _once(self, key: object, work_out: Callable[[], T]) -> T:
        if id(self) not in _REMEMBERED:
            _REMEMBERED[id(self)] = {}
            weakref.finalize(self, _REMEMBERED.pop, id(self), None)
        known: dict[object, T] = _REMEMBERED[id(self)]
        if key not in known:
            known[key] = work_out()
        return known[key]

    def _played_by(self, players: int) -> "Scenario":
        values = self.players.get(players, {})
        rules = [rule.for_players(players) for rule in self.house_rules]
        parts: dict[str, Any] = dict(self) | {"players": {}, "house_rules": rules}
        parts |= self.model_dump(include={key.partition(".")[0] for key in values})
        for key, value in values.items():
            match key.split("."):
                case ["piles", pile, face] if pile in Piles.model_fields:
                    parts["piles"][pile][WILD if face in ("wild", "win") else int(face)] = value
                case ["news", number, "count"] if 1 <= int(number) <= len(self.news):
                    parts["news"][int(number) - 1]["count"] = value
                case [section, name] if isinstance(getattr(self, section, None), Model):
                    parts[section][name] = value
                case _:
                    raise ValueError(Message("cause.setting.same_for_all", key=key))
        return Scenario.model_validate(parts)

    @property
    def all_targets(self) -> dict[Metric, Band]:
        """The stated targets, and the suggested ones that were not turned down."""
        return dict(self._once("targets", self._all_targets))

    def _all_targets(self) -> dict[Metric, Band]:
        bands = SUGGESTED_TARGETS | self.targets
        victories = [x.rules.victory for x in (self, *map(self.for_players, self.players))]
        if Victory.PORTFOLIO in victories and self.only_suggests(Metric.CLOCK_SHARE):
            del bands[Metric.CLOCK_SHARE]  # that victory is a clock by choice
        return {each: bands[each] for each in Metric if bands.get(each, Band()) != Band()}

    def only_suggests(self, metric: Metric) -> bool:
        return metric in SUGGESTED_TARGETS and metric not in self.targets

    def is_own_target(self, metric: Metric) -> bool:
        """Whether the designer asked for it, rather than leaving ours as it was."""
        return self.targets.get(metric, Band()) not in (Band(), DEFAULT_TARGETS.get(metric))

    @property
    def properties(self) -> list[BoardField]:
        return [field for field in self.board if field.is_property]

    @property
    def regions(self) -> list[str]:
        return list(dict.fromkeys(field.region for field in self.board if field.region))

    @property
    def all_steps(self) -> list[Step]:
        """Of the News in the pile, the designer's rules and the fields."""
        steps = [step for card in self.news if card.count for step in card.steps]
        steps += [step for rule in self.house_rules for step in rule.steps]
        return steps + [step for field in self.board for step in field.effect]

    @property
    def extra_rules(self) -> tuple[object, ...]:
        """All that is played beyond the rulebook."""
        rules = [rule.unnamed for rule in self.house_rules]
        return self.house, self.stoxx.bank_sells, rules, [x.effect for x in self.board if x.effect]

    @property
    def is_stand_in(self) -> bool:
        return any(field.is_stand_in for field in self.board)

    @property
    def fingerprint(self) -> str:
        """Differs whenever anything does but the targets, and its or its rules' names and texts."""
        return self._once("fingerprint", self._fingerprint)

    def _fingerprint(self) -> str:
        # Without defaults, so that a setting which a later release adds leaves it as it is.
        left_out: dict[str, Any] = dict.fromkeys(("name", "description", "targets"), True)
        left_out["house_rules"] = {"__all__": set(LABELS)}
        content = self.model_dump_json(exclude=left_out, exclude_defaults=True)
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    @property
    def play_fingerprint(self) -> str:
        """The fingerprint without the settings that only say how games are measured."""
        return self._once("play_fingerprint", self._play_fingerprint)

    def _play_fingerprint(self) -> str:
        # Under a time limit, the length of a turn decides when a game ends.
        is_timed = any(
            x.house.time_limit_minutes for x in (self, *map(self.for_players, self.players))
        )
        pace = {"seconds_per_turn": self.analysis.seconds_per_turn} if is_timed else {}
        measuring = {f"analysis.{name}" for name in Analysis.model_fields if name not in pace}
        players = {
            count: played
            for count, values in self.players.items()
            if (played := {k: v for k, v in values.items() if k not in measuring})
        }
        analysis = Analysis.model_validate(pace)
        return self.model_copy(update={"analysis": analysis, "players": players}).fingerprint

    @property
    def meta(self) -> dict[str, Any]:
        """What every result made from this scenario says about it."""
        return {
            "scenario": self.name,
            "fingerprint": self.fingerprint,
            "stand_in": self.is_stand_in,
        }

    @property
    def notes(self) -> list[str]:
        left, total = sum(field.is_stand_in for field in self.board), len(self.properties)
        if 0 < left < total:
            return [Message("note.stand_in.part", count=left, total=total)]
        return [Message("note.stand_in.whole")] if left else []
