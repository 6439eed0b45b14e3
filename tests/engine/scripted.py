"""Small positions, played interpreted with scripted dice and answers.

The board has the standard layout, but numbers of its own, the same for every city.
"""

from collections import deque
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from tests.engine.invariants import check_pieces, check_totals, unbooked_cash
from wcsim.bots.catalogue import line_up
from wcsim.engine.asking import option
from wcsim.engine.play import next_turn
from wcsim.engine.rules.holdings import set_corpz, set_owner
from wcsim.engine.rules.stoxx import move_stoxx
from wcsim.engine.setup import news_pile
from wcsim.engine.state.choices import Deal, Topic
from wcsim.engine.state.hidden import change_hand, put_under, take_top
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.text.news.parse import parse_steps

CASH = 1000
FEES = (10, 20, 40, 80, 160, 320)
CARDS = {
    Kind.CITY: {
        "price": 200,
        "mortgage": None,
        "border": 3,
        "fees": FEES,
        "values": (),
        "stoxx": (None, Stoxx.GOLD, Stoxx.BIO, None, Stoxx.CHEM),
    },
    Kind.OCEAN: {"price": 240, "mortgage": None},
    Kind.INFLUENCE: {"price": 300, "mortgage": None},
}
BARE = (f"start.cash={CASH}", "start.corpz=0", "start.leader_cards=0", "start.general_cards=0")


@cache
def plain_scenario(*overrides):
    if overrides:
        return apply_overrides(plain_scenario(), overrides)
    standard = load_scenario(warn=lambda problem: None)
    board = tuple(each.model_copy(update=CARDS.get(each.kind, {})) for each in standard.board)
    return apply_overrides(standard.model_copy(update={"board": board}), BARE)


class Asked(NamedTuple):
    topic: Topic
    seat: int
    options: list


class Scripted:
    """Everybody has 1,000b and nothing else, and has finished the buying round."""

    def __init__(self, *overrides, players=3, news=None, **match):
        self.scenario = plain_scenario(*overrides)
        if news is not None:
            card = NewsCard(title="Test", steps=parse_steps(news, self.scenario.board))
            self.scenario = self.scenario.model_copy(update={"news": (card,)})
        bots = line_up("random", players)
        self.simulator = Simulator(
            Match(scenario=self.scenario, bots=bots, mode=Mode.INTERPRETED, **match)
        )
        self.game = next(self.simulator.turns(1))
        self.public, self.tally = self.game.table, self.simulator.tally
        self.players = self.public.players[:players]
        self.me = self.players[0]
        for player in self.players:
            player.buying = False

    def __getitem__(self, name):
        position = next(each.position for each in self.scenario.board if each.name == name)
        return self.public.board[position]

    def at(self, *names):
        return [self[name].position for name in names]

    def own(self, name, owner=0, corpz=0, active=True):
        field = self[name]
        set_owner(self.game, field, owner, active)
        if corpz:
            set_corpz(self.public, field, corpz)
        return field

    def give_stoxx(self, seat=0, **counts):
        for name, count in counts.items():
            move_stoxx(self.game, seat, Stoxx.parse(name), count)

    def give_cards(self, deck, *cards, seat=0):
        pile = self.game.piles[deck]
        for card in cards:
            assert card in self.pile(deck)
            while (top := take_top(pile)) != card:
                put_under(pile, top)
            change_hand(self.game.minds[seat], deck, card, 1)
            self.players[seat].cards[deck] += 1

    def set_cash(self, *amounts):
        for player, amount in zip(self.players, amounts, strict=True):
            player.cash = amount

    @property
    def cash(self):
        return [player.cash for player in self.players]

    @property
    def armies(self):
        return [player.army for player in self.players]

    def stoxx(self, seat=0):
        held = zip(Stoxx, self.players[seat].stoxx, strict=True)
        return {kind.word: count for kind, count in held if count}

    def hand(self, deck, seat=0):
        held = enumerate(self.game.minds[seat].hand[deck])
        return [card for card, count in held for _ in range(count)]

    def pile(self, deck):
        pile = self.game.piles[deck]
        return [pile.cards[(pile.top + index) % len(pile.cards)] for index in range(pile.count)]

    def options(self, topic):
        """The legal answers when this topic first came up in the last turn."""
        return next(each.options for each in self.asked if each.topic == topic)

    def seats_asked(self, topic):
        return [each.seat for each in self.asked if each.topic == topic]

    def turn(self, dice=(), seat=0, **answers):
        """Answers go by topic, a list if it comes up again. PREPARE is DONE unless scripted.

        A lot among n tied candidates is a die of n sides, on which 1 picks the latest of them.
        """
        self._dice, self.sides, self.asked = deque(dice), [], []
        self._answers = {
            Topic.parse(topic): deque(given if isinstance(given, list) else [given])
            for topic, given in answers.items()
        }
        self.public.mover, unbooked = seat, unbooked_cash(self.game)
        with (
            patch("wcsim.engine.state.dice.below", self._below),
            patch("wcsim.engine.rules.news_targets.below", self._below),
            patch("wcsim.engine.asking.call_address", self._answer),
        ):
            next_turn(self.simulator.room)
        assert not self._dice, f"dice left over: {list(self._dice)}"
        assert not (left := [t.word for t, rest in self._answers.items() if rest]), (
            f"{left} unasked"
        )
        assert unbooked_cash(self.game) == unbooked
        check_totals(self.game)
        check_pieces(self.game)

    def land(self, on, dice=(), seat=0, by=1, **answers):
        """A turn in which the player rolls `by`, and that leads to this field."""
        position = self[on].position if isinstance(on, str) else on.position
        self.players[seat].position = (position - by) % self.public.size
        self.turn([by, *dice], seat, **answers)

    def prepare(self, deals, **answers):
        """These deals, then a move on which nothing happens."""
        self.players[0].position = self["HQ"].position - 1
        with patch("wcsim.engine.rules.turn.visit"):
            self.turn([1], prepare=deals, **answers)

    def draw(self, title="Test", dice=(), seat=0, **answers):
        """A turn that draws this News card."""
        titles = [card.title for card in news_pile(self.scenario)]
        self.game.news_order[self.game.news_top] = titles.index(title)
        self.land("News", dice, seat, **answers)

    def _below(self, stream, count):
        assert self._dice, f"an unexpected roll of a d{count}"
        assert 1 <= self._dice[0] <= count, f"a d{count} cannot show {self._dice[0]}"
        self.sides.append(count)
        return self._dice.popleft() - 1

    def _answer(self, address, table, mind):
        topic = Topic(table.question.topic)
        options = [option(table, index) for index in range(table.question.count)]
        assert mind.seat == table.question.seat
        self.asked.append(Asked(topic, mind.seat, options))
        if topic == Topic.PREPARE and not self._answers.get(topic):
            return Deal.DONE
        assert self._answers.get(topic), f"an unexpected question: {self.asked[-1]}"
        answer = self._answers[topic].popleft()
        answer = self[answer].position if isinstance(answer, str) else int(answer)
        assert answer in options, f"{answer} is not legal in {self.asked[-1]}"
        return answer
