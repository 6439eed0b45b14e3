"""Hypothesis strategies over all valid scenarios, extremes included."""

from hypothesis import assume
from hypothesis import strategies as st

from wcsim.scenario.files.formats.cell_doubts import _TWO_FOR_ONE
from wcsim.scenario.files.news_mistakes import card_faults
from wcsim.scenario.files.rule_mistakes import rule_faults
from wcsim.scenario.files.tables.regions import region_faults
from wcsim.scenario.model import limits
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import (
    AFTER_A_MOVE,
    AT_A_FIELD,
    Condition,
    HouseRule,
    Measure,
    Relation,
    Trigger,
)
from wcsim.scenario.model.news import (
    ONE_PICKED,
    SINGLE_TARGETS,
    Effect,
    NewsCard,
    Place,
    Step,
    Target,
    Thing,
    Who,
)
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.scenario.model.words import PROPERTY_KINDS, STOXX_TYPES, WILD, Kind, Source, Stoxx
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.catalog import SETTINGS, plain
from wcsim.scenario.text.names import fold, tidy, without_controls

# Names that mean something else to a spreadsheet, a markup language, a key or the News grammar.
AWKWARD_NAMES = [
    *("=1+1", "'=1", "-1", "+2 gold", "@x", "<b>", "#let", "$x$", "[red]", '"', "a;b"),
    *("a, b", "A > B", "1.500", "007", "true", "none", "all", "everyone", "the drawer", "craps"),
    *("nothing", "otherwise", "St. Gallen", "München", "Muenchen", "東京", "Total", "name", "a\\b"),
    *("_", "x" * limits.MAX_NAME_LENGTH),
]


def whole(low, high, usual=None):
    """Often an end of the range, often in the range of real games, sometimes anything."""
    return st.one_of(
        st.integers(low, min(high, low + (usual or high))),
        st.sampled_from([low, high]),
        st.integers(low, high),
    )


money = whole(0, limits.MAX_AMOUNT, usual=600)
sources = st.sampled_from(Source)
names = st.one_of(
    st.sampled_from(AWKWARD_NAMES),
    st.text(min_size=1, max_size=12)
    .map(lambda text: tidy(without_controls(text)) or "blank")
    .filter(lambda text: not _TWO_FOR_ONE.search(text)),
)


def amounts(size):
    return st.lists(money, min_size=size, max_size=size).map(tuple)


def setting_values(setting):
    kind = setting.type.info.annotation
    if setting.type.is_player_counts:
        return st.sets(st.integers(2, 6)).map(lambda counts: tuple(sorted(counts)))
    if setting.type.is_list:
        return st.lists(money, min_size=1, max_size=6).map(tuple)
    if setting.type.bounds:
        return whole(*setting.type.bounds, usual=2 * setting.default + 2)
    return st.from_type(kind) if setting.type.choices else st.just(setting.default)


@st.composite
def cards_of(draw, kind, regions):
    """All that a field of this kind has, but for its name and position."""
    parts = {"kind": kind, "source": draw(sources)}
    if kind in PROPERTY_KINDS:
        parts |= {"price": draw(money), "mortgage": draw(st.none() | money)}
    if kind == Kind.INFLUENCE:
        parts["censors"] = draw(st.booleans())
    if kind == Kind.CITY:
        slots = draw(whole(1, limits.MAX_SLOTS))
        parts |= {
            "region": draw(st.sampled_from(regions)),
            "border": draw(whole(0, limits.MAX_BORDER, usual=11)),
            "fees": draw(amounts(slots + 1)),
            "values": draw(st.just(()) | amounts(slots + 1)),
            "stoxx": draw(st.tuples(*[st.sampled_from([None, *Stoxx])] * slots)),
        }
    return parts


@st.composite
def boards(draw):
    """Large boards repeat a few cards under other names, which keeps examples cheap to draw."""
    size = draw(whole(limits.MIN_FIELDS, limits.MAX_FIELDS, usual=12))
    regions = ["", *draw(st.lists(names, max_size=4, unique_by=fold))]
    others = st.sampled_from([Kind.CITY] * 3 + [each for each in Kind if each != Kind.FISCAL_YEAR])
    kinds = [Kind.CITY, *draw(st.lists(others, max_size=14))]
    cards = [draw(cards_of(kind, regions)) for kind in kinds]
    rest = draw(st.lists(st.sampled_from(cards), min_size=size - 2, max_size=size - 2))
    rest.insert(draw(st.integers(0, len(rest))), cards[0])
    labels = draw(st.lists(names, max_size=10, unique_by=fold))
    labels += [f"Field number {position}" for position in range(len(labels), size)]
    return [
        BoardField(position=position, name=labels[position], **parts)
        for position, parts in enumerate([{"kind": Kind.FISCAL_YEAR}, *rest])
    ]


def targets_on(board, allowed):
    named = {
        Who.PROPERTY: [field.name for field in board if field.is_property],
        Who.REGION: sorted({field.region for field in board if field.region}),
    }
    options = {who: [Target(who=who, name=n) for n in named.get(who, [""])] for who in allowed}
    return st.one_of([st.sampled_from(each) for each in options.values() if each])


def places_on(board):
    board = tuple(board)
    return st.one_of(
        st.sampled_from(board).map(lambda field: Place(kind=field.kind)),
        st.sampled_from(board).map(lambda field: Place(name=field.name)),
        st.sampled_from(board).map(lambda field: Place(position=field.position)),
        *(st.just(Place(region=x)) for x in sorted({field.region for field in board} - {""})[:2]),
    )


def steps_on(board):
    anyone, payee = targets_on(board, Who), targets_on(board, SINGLE_TARGETS)
    player = targets_on(board, [who for who in Who if who > Who.ROLLED_CITY])
    pieces = st.sampled_from([thing for thing in Thing if thing != Thing.MONEY])
    few = st.integers(-3, 3) | whole(-limits.MAX_PIECES, limits.MAX_PIECES)
    percent = whole(-100, 100)
    influences = {field.name for field in board if field.kind == Kind.INFLUENCE}
    charging = targets_on(board, sorted(set(Who) - {Who.BEST_CITIES, Who.ROLLED_CITY}))
    charging = charging.filter(lambda x: x.who != Who.PROPERTY or x.name not in influences)
    fields = whole(1, limits.MAX_FIELDS, usual=5)

    def step(effect, **parts):
        return st.builds(Step, effect=st.just(effect), **parts)

    return st.one_of(
        step(Effect.CHANGE, target=anyone, amount=money | money.map(int.__neg__)),
        step(Effect.CHANGE, target=anyone, thing=pieces, amount=few),
        step(Effect.CHANGE, target=anyone, thing=st.just(Thing.CORPZ), amount=few),
        step(Effect.PAY, target=anyone, to=payee, amount=money),
        step(Effect.PAY_HALF, target=anyone, to=payee),
        step(Effect.CHANGE_PERCENT, target=anyone, thing=st.sampled_from(Thing), amount=percent),
        step(Effect.PAY_PERCENT, target=anyone, to=payee, amount=whole(0, 100).filter((50).__ne__)),
        step(Effect.CRISIS, target=player),
        step(Effect.RAZE, target=player),
        step(Effect.SHARE_CASH),
        step(Effect.RETURN_STOXX, thing=st.sampled_from(list(Thing)[:STOXX_TYPES])),
        step(Effect.CRAPS),
        step(
            Effect.CHANGE_FEES,
            target=charging,
            amount=whole(-100, limits.MAX_FEE_PERCENT, usual=200),
            rounds=whole(0, limits.MAX_ROUNDS, usual=3),
        ),
        step(Effect.MOVE_BY, target=player, amount=fields | fields.map(int.__neg__)),
        step(Effect.MOVE_TO, target=player, place=places_on(board)),
        step(Effect.END_GAME),
        step(Effect.SCALE_FEES, target=charging, amount=whole(1, limits.MAX_FEE_FACTOR, usual=10)),
    )


@st.composite
def conditions(draw):
    measure = draw(st.sampled_from(Measure))
    if measure == Measure.IN_CRISIS:
        return Condition(measure=measure, relation=Relation.EQUAL, number=draw(st.integers(0, 1)))
    relations = [x for x in Relation if x != Relation.MULTIPLE_OF or measure == Measure.ROUND]
    relation = draw(st.sampled_from(relations))
    number = draw(whole(int(relation == Relation.MULTIPLE_OF), limits.MAX_AMOUNT, usual=4))
    sides = draw(st.just(0) | whole(2, limits.MAX_SIDES)) if measure == Measure.ROLL else 0
    others = draw(st.just([]) | st.lists(st.integers(1, 3), min_size=4, max_size=4))
    numbers = (number, *others) if set(others) - {number} else ()
    return Condition(
        measure=measure, relation=relation, number=number, sides=sides, by_players=numbers
    )


@st.composite
def house_rules(draw, places, any_step):
    when = draw(st.sampled_from(Trigger))
    place = draw(st.just(Place()) | places) if when in AT_A_FIELD else Place()
    tests = draw(st.lists(conditions(), max_size=limits.MAX_CONDITIONS))
    steps = draw(st.lists(any_step, min_size=1, max_size=3))
    winners = st.lists(st.sampled_from([Who.DRAWER, *ONE_PICKED]), max_size=1)
    steps += [Step(effect=Effect.WIN, target=Target(who=who)) for who in draw(winners)]
    if when not in AFTER_A_MOVE:
        tests = [each for each in tests if each.measure != Measure.MOVE_ROLL]
    if when == Trigger.GOES_OUT:
        tests = [each for each in tests if not each.is_personal]
        steps = [x for x in steps if Who.DRAWER not in x.parties] or [Step(effect=Effect.CRAPS)]
    return HouseRule(when=when, place=place, conditions=tests, steps=steps)


@st.composite
def news_piles(draw, any_step):
    cards, room = [], limits.MAX_NEWS_CARDS
    step_lists = st.lists(any_step, max_size=limits.MAX_NEWS_STEPS)
    for steps in draw(st.lists(step_lists, max_size=6)):
        for index in range(len(steps)):
            if any(earlier.target.who == Who.ROLLED_CITY for earlier in steps[:index]):
                steps[index] = steps[index].model_copy(update={"otherwise": draw(st.booleans())})
        count = draw(whole(0, room, usual=3))
        room -= count
        cards.append(NewsCard(title=draw(names), steps=steps, count=count, source=draw(sources)))
    return cards


@st.composite
def card_piles(draw):
    pile, room = {}, limits.MAX_PILE
    for face in draw(st.lists(whole(1, WILD, usual=9), max_size=8, unique=True)):
        pile[face] = draw(whole(0, room, usual=6))
        room -= pile[face]
    return pile


@st.composite
def target_bands(draw):
    bands = {}
    for metric in draw(st.lists(st.sampled_from(Metric), max_size=4, unique=True)):
        end = (
            st.floats(0, 1)
            if metric in SHARES
            else st.floats(allow_nan=False, allow_infinity=False)
        )
        low, high = sorted(draw(st.tuples(end, end)))
        bands[metric] = Band(
            low=draw(st.sampled_from([low, None])), high=draw(st.sampled_from([high, None]))
        )
    return bands


@st.composite
def scenarios(draw):
    draft = Draft(name=draw(names), description=draw(st.just("") | names), board=draw(boards()))
    keys = list(SETTINGS)
    for key in draw(st.lists(st.sampled_from(keys), max_size=15, unique=True) | st.just(keys)):
        draft.settings[key] = draw(setting_values(SETTINGS[key]))
    fees = draft.settings["oceans.fees"]
    oceans = sum(field.kind == Kind.OCEAN for field in draft.board)
    draft.settings["oceans.fees"] = fees + fees[-1:] * (oceans - len(fees))
    any_step = steps_on(draft.board)
    for row in [row for row, field in enumerate(draft.board) if field.kind == Kind.EFFECT][:2]:
        effect = tuple(draw(st.lists(any_step, max_size=2)))
        draft.board[row] = draft.board[row].model_copy(update={"effect": effect})
    draft.house_rules = draw(st.lists(house_rules(places_on(draft.board), any_step), max_size=2))
    labels = st.fixed_dictionaries({}, optional={"name": names, "text": names})
    draft.house_rules = [HouseRule(**dict(rule) | draw(labels)) for rule in draft.house_rules]
    draft.news = draw(news_piles(any_step))
    for pile, standard in draft.piles.items():
        draft.piles[pile] = draw(st.just(standard) | card_piles())
    varying = [
        key for key in keys if key not in ("oceans.fees", "analysis.players", "analysis.bots")
    ]
    for players, key in draw(
        st.lists(st.tuples(st.integers(2, 6), st.sampled_from(varying)), max_size=3)
    ):
        draft.players.setdefault(players, {})[key] = plain(draw(setting_values(SETTINGS[key])))
    draft.targets = draw(st.just(draft.targets) | target_bands())
    return without_refused_slips(draft).build()


def without_refused_slips(draft):
    """What a file cannot say, because something else must have been meant."""
    faulty = {index for index, _ in rule_faults(draft)}
    draft.house_rules = [rule for n, rule in enumerate(draft.house_rules) if n not in faulty]
    draft.news = [card for card in draft.news if not any(card_faults(card, draft))]
    assume(not any(region_faults(draft.board)))
    for values in draft.settings, *draft.players.values():
        if 1 < values.get("house.block_fee_percent", 0) < 10:
            values["house.block_fee_percent"] *= 100
    return draft
