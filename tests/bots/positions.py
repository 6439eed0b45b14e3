"""Positions of the scripted board, in which a shipped bot answers for the first player."""

from tests.engine.scripted import Scripted
from wcsim.bots.binding import Binder
from wcsim.bots.catalogue import find_bot
from wcsim.engine.state.choices import Topic
from wcsim.native.primitives import call_address
from wcsim.native.unit import Mode


class Position(Scripted):
    """Four players. The other three answer as scripted."""

    def __init__(self, bot, *overrides, **options):
        super().__init__(*overrides, players=4, **options)
        self.mind, self.given = self.game.minds[0], []
        Binder(Mode.COMPILED).seat(find_bot(bot), self.mind)

    def gave(self, topic):
        return [answer for each, answer in self.given if each == topic]

    def _answer(self, address, table, mind):
        if mind.seat != 0:
            return super()._answer(address, table, mind)
        self.given.append((Topic(table.question.topic), call_address(address, table, mind)))
        return self.given[-1][1]
