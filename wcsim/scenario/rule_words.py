"""House rules and News cards, as sentences that could go into a rulebook or on a card.

The words are under `[rulebook]` in the catalogues. In German, each step starts with its verb and
each condition ends with it, so that they fit behind any trigger.
"""

from collections.abc import Iterator, Mapping, Sequence

from wcsim.message import Message, counted, fill, linked
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import (
    FOR_THE_TABLE,
    Condition,
    HouseRule,
    Measure,
    Relation,
    Trigger,
)
from wcsim.scenario.model.limits import MAX_FEE_PERCENT, MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.news import (
    FEE_EFFECTS,
    FINAL_EFFECTS,
    ONE_PICKED,
    Effect,
    Place,
    Step,
    Target,
    Thing,
    Who,
)
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind

Board = Sequence[BoardField]


def rules_in_words(scenario: Scenario, *, for_print: bool = False) -> list[Message]:
    """The `house` settings that are on, the designer's rows, and the fields with an effect.

    A row's own text comes with wcsim's reading of it or, `for_print`, in place of that.
    """
    board = scenario.board
    return [
        *_settings_in_words(scenario),
        *(row_in_words(rule, scenario, for_print) for rule in scenario.house_rules),
        *(field_in_words(field, board) for field in board if field.kind == Kind.EFFECT),
    ]


def row_in_words(rule: HouseRule, scenario: Scenario, for_print: bool = False) -> Message:
    words = _reading(rule, scenario.board)
    if factor := _times_printed(rule, scenario):
        words = _say("level.of_printed", rule=words, factor=factor)
    if rule.text:
        words = _say("own_text" if for_print else "text_and_reading", text=rule.text, reading=words)
    return _named(rule, words)


def _times_printed(rule: HouseRule, scenario: Scenario) -> float | None:
    """What a level comes to, where the set-up has changed all fees and "the usual" is unclear.

    It builds on a change in percent, and replaces another level.
    """

    def amounts(effect: Effect, rules: Sequence[HouseRule]) -> list[int]:
        lasting = (step for each in rules for step in each.steps if not step.rounds)
        return [x.amount for x in lasting if x.effect == effect and x.target.who == Who.EVERYONE]

    setup = [x for x in scenario.house_rules if x.when == Trigger.SETUP and not x.conditions]
    levels, percents = amounts(Effect.SCALE_FEES, [rule]), amounts(Effect.CHANGE_FEES, setup)
    replaces = rule not in setup and amounts(Effect.SCALE_FEES, setup)
    if len(levels) != 1 or not (percents or replaces):
        return None
    return levels[0] * (100 + min(max(sum(percents), -100), MAX_FEE_PERCENT)) / 100


def _named(rule: HouseRule, words: Message) -> Message:
    return _say("named", name=rule.name, rule=words) if rule.name else words


def card_in_words(steps: Sequence[Step], board: Board, wording: Mapping[str, str]) -> list[str]:
    """A sentence for each step of a News card, in the catalogue's language.

    A card has no trigger or rulebook beside it, so `[rulebook.card]` names some players anew.
    """
    own = ["who.drawer", "to.drawer", "who.others"]
    own += ["who.lowest_roll", "who.highest_roll", "who.rolled_city"]
    wording = {**wording, **{f"rulebook.{key}": wording[f"rulebook.card.{key}"] for key in own}}
    parts = [
        _say(
            f"card.{'otherwise' if x.otherwise else 'next' if n else 'first'}",
            step=_step(x, board, steps[:n]),
        )
        for n, x in enumerate(steps)
    ] or [_say("card.first", step=_say("step.nothing"))]
    sentences = [fill(wording, part.key, part.values) for part in parts]
    return [each[:1].upper() + each[1:] for each in sentences]


def _say(key: str, /, **values: object) -> Message:
    return Message(f"rulebook.{key}", **values)


def _counted(key: str, count: int, /, **values: object) -> Message:
    return counted(f"rulebook.{key}", count, **values)


def _settings_in_words(scenario: Scenario) -> Iterator[Message]:
    general = dict(house_in_words(scenario))
    yield from general.values()
    for players in scenario.players:
        own = dict(house_in_words(scenario.for_players(players)))
        for name in {**general, **own}:
            if name not in own:
                yield _say("players.off", count=players, rule=general[name])
            elif own[name] != general.get(name):
                key = "players.instead" if name in general else "players.on"
                yield _say(key, count=players, rule=own[name])


def house_in_words(scenario: Scenario) -> Iterator[tuple[str, Message]]:
    """Each rule that is on, by its main setting."""
    house = scenario.house
    if not scenario.stoxx.bank_sells:
        yield "bank_sells", _say("house.bank_sells_none")
    for name in "end_after_out", "time_limit_minutes", "hand_limit":
        if count := getattr(house, name):
            yield name, _counted(f"house.{name}", count)
    for name in "auction", "jackpot":
        if getattr(house, name):
            yield name, _say(f"house.{name}")
    if house.dealt_cities:
        key = "house.sold_cities" if house.dealt_cities_cost else "house.dealt_cities"
        yield "dealt_cities", _counted(key, house.dealt_cities)
    if seats := [_say("house.seat", seat=n, cash=x) for n, x in enumerate(house.seat_cash, 1) if x]:
        yield "seat_cash", _say("house.seat_cash", seats=seats)
    if house.move_dice > 1:
        yield "move_dice", _say("house.move_dice", count=house.move_dice)
    if house.block_fee_percent != 100:
        yield "block_fee_percent", _say("house.block_fee", percent=house.block_fee_percent)
    if percent := house.fee_growth_percent:
        every, start = house.fee_growth_every, house.fee_growth_from
        yield (
            "fee_growth_percent",
            _counted("house.fee_growth", every, percent=percent, start=start),
        )


def rule_in_words(rule: HouseRule, board: Board) -> Message:
    """Its name, and what wcsim plays."""
    return _named(rule, _reading(rule, board))


def _fee_level(rule: HouseRule) -> Message | None:
    """A row that only sets all fees, from the start or from some round on, has a plainer form."""
    step = rule.steps[0] if len(rule.steps) == 1 else None
    if not step or step.effect not in FEE_EFFECTS or step.rounds or step.target.who != Who.EVERYONE:
        return None
    is_factor, conditions = step.effect == Effect.SCALE_FEES, rule.conditions
    if rule.when == Trigger.SETUP and not conditions and step.amount > -100:
        if is_factor:
            return _say("level.always", factor=step.amount)
        return _say("level.half") if step.amount == -50 else None
    since = [(Measure.ROUND, Relation.AT_LEAST)]
    if (
        not is_factor
        or rule.when != Trigger.EACH_ROUND
        or [(x.measure, x.relation) for x in conditions] != since
    ):
        return None
    if not (numbers := conditions[0].numbers):
        return _say("level.from", round=conditions[0].number, factor=step.amount)
    cases = [
        _say(f"level.{_counts_word(numbers, n)}", round=x, count=n) for n, x in numbers.items()
    ]
    return _say("level.by_players", rounds=cases, factor=step.amount)


def _counts_word(numbers: Mapping[int, int], count: int) -> str:
    """The first and the last player count stand for those beyond them too."""
    if count == min(numbers) > MIN_PLAYERS:
        return "up_to"
    return "from_count" if count == max(numbers) < MAX_PLAYERS else "exactly"


def _reading(rule: HouseRule, board: Board) -> Message:
    if level := _fee_level(rule):
        return level
    is_for_table = rule.when in FOR_THE_TABLE
    if rule.place == Place():
        when = _say(f"when.{rule.when.word}")
    else:
        when = _say(f"when_at.{rule.when.word}", place=_place(rule.place, board))
    if is_for_all := is_for_table and rule.is_personal:
        when = _say("for_each_player", when=when)
    steps = steps_in_words(rule.steps, board, is_for_all=is_for_all)
    if not rule.conditions:
        return _say("table_rule" if is_for_table else "rule", when=when, steps=steps)
    conditions = linked("list.and", [_condition(each) for each in rule.conditions])
    return _say("rule_if", when=when, conditions=conditions, steps=steps)


def field_in_words(field: BoardField, board: Board) -> Message:
    when = _say("when_at.lands_on", place=_place(Place(position=field.position), board))
    return _say("rule", when=when, steps=steps_in_words(field.effect, board))


def _place(place: Place, board: Board, form: str = "at") -> Message:
    """`form` is "at" for any of its fields, and "next" for the next one ahead."""
    if place.position is not None:
        return _say("place.position", position=place.position, name=board[place.position].name)
    if place.region:
        return _say(f"place.{form}.region", name=place.region)
    names = [field.name for field in board if field.is_at(place)]
    if len(names) == 1:
        return _say("place.name", name=names[0])
    if place.kind in (Kind.CITY, Kind.OCEAN, Kind.INFLUENCE):
        return _say(f"place.{form}.{place.kind.word}")
    return _say(f"place.{form}.named", name=[*dict.fromkeys(names)])


def _condition(condition: Condition) -> Message:
    if numbers := condition.numbers:
        cases = [
            _say(
                f"by_players.{_counts_word(numbers, n)}",
                condition=_condition(condition.for_players(n)),
                count=n,
            )
            for n in numbers
        ]
        return linked("rulebook.by_players.or", cases)
    measure, relation, number = condition.measure, condition.relation, condition.number
    if measure == Measure.IN_CRISIS:
        return _say("if.in_crisis" if number else "if.not_in_crisis")
    if measure == Measure.ROUND:
        return _say(f"round.{relation.word}", number=number)
    if measure >= Measure.CASH_RANK and number == 1 and relation <= Relation.UNEQUAL:
        return _say(f"{'first' if relation == Relation.EQUAL else 'not_first'}.{measure.word}")
    amount = _say(f"relation.{relation.word}", number=number)
    if measure in (Measure.CITIES, Measure.PLAYERS_LEFT, Measure.PLAYERS_OUT):
        return _counted(f"if.{measure.word}", number, amount=amount)
    key = "if.die" if condition.sides else f"if.{measure.word}"
    return _say(key, amount=amount, sides=condition.sides)


def steps_in_words(steps: Sequence[Step], board: Board, *, is_for_all: bool = False) -> Message:
    parts = []
    for index, step in enumerate(steps):
        part = _step(step, board, steps[:index])
        if step.otherwise:
            part = _say("otherwise", step=part)
        if is_for_all and not step.is_personal and step.effect not in FINAL_EFFECTS:
            part = _say("once", step=part)
        if is_for_all and step.effect == Effect.WIN and step.is_personal:
            part = _say("best_of_several", step=part)
        parts.append(part)
    return linked("rulebook.then", parts) if parts else _say("step.nothing")


def _step(step: Step, board: Board, earlier: Sequence[Step]) -> Message:
    effect, size = step.effect, abs(step.amount)
    who, to = _party("who", step.target), _party("to", step.to)
    # A card picks each of these once, which a reader would not take for granted.
    picked = {each for x in earlier for each in x.parties if each in ONE_PICKED}
    if step.target.who in picked:
        who = _say("who.same") if len(picked) == 1 else _say("as_before", who=who)
    if step.to.who in picked:
        to = _say("as_before", who=to)
    if effect in FEE_EFFECTS:
        return _fees(step, who)
    values = {"who": who, "to": to, "size": size}
    if effect in (Effect.CHANGE, Effect.CHANGE_PERCENT):
        key = "gain" if step.amount >= 0 else "pay_bank" if step.thing == Thing.MONEY else "lose"
        return _say(f"step.{key}", what=_things(step, board), **values)
    if effect == Effect.MOVE_BY:
        return _counted("step.ahead" if step.amount > 0 else "step.back", size, **values)
    if effect == Effect.MOVE_TO:
        values["place"] = _place(step.place, board, "next")
    return _say(f"step.{effect.word}", thing=step.thing.word, **values)


def _party(role: str, target: Target) -> Message:
    # Few targets can be paid, and German has another case for them.
    return _say(f"{role}.{target.who.word}", name=target.name)


def _things(step: Step, board: Board) -> Message:
    thing, size, target = step.thing, abs(step.amount), step.target
    word = thing.word if thing >= Thing.MONEY else "stoxx"
    if thing == Thing.CORPZ and not target.is_player and target.who != Who.OCEANS:
        named = [x.kind for x in board if x.is_property and x.name == target.name]
        word = "garrison" if target.who != Who.PROPERTY or named == [Kind.CITY] else word
    if step.effect == Effect.CHANGE_PERCENT:
        return _say(f"share.{word}", size=size, thing=thing.word)
    if thing >= Thing.LEADER:
        return _counted(f"things.{word}", size)
    return _say(f"things.{word}", count=size, thing=thing.word)


def _fees(step: Step, who: Message) -> Message:
    target = step.target
    is_players = target.is_player and target.who != Who.EVERYONE
    fees = _say("fees.player", who=who) if is_players else _party("fees", target)
    if step.effect == Effect.SCALE_FEES:
        return _say("step.scale_fees", fees=fees, size=step.amount)
    way = "rise" if step.amount >= 0 else "fall"
    if not step.rounds:
        return _say(f"step.{way}_for_good", fees=fees, size=abs(step.amount))
    span = _counted("span", step.rounds)
    return _say(f"step.{way}", fees=fees, size=abs(step.amount), span=span)
