"""Where `lookahead` overrules the heuristic: the places to look when improving `balanced`.

python -m benchmarks.disagreements [GAMES]
"""

import sys
from collections import Counter
from ctypes import c_void_p, cast

from wcsim.bots.catalogue import line_up
from wcsim.bots.heuristic.outlook import Brain
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.table import Table
from wcsim.native.primitives import PairFunction
from wcsim.native.records import address_of, record_at
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario

# For these, which field or how far matters less than whether.
WHETHER = (Topic.LEADER_CARD, Topic.CRUISE, Topic.VACATION)


def main(games: int) -> None:
    bots = line_up("lookahead,balanced,balanced,balanced", None)
    simulator = Simulator(Runner().teacher.taught(Match(scenario=load_scenario(), bots=bots)))
    brain = record_at(Brain, address_of(simulator.room.lineup[0]))
    lookahead, heuristic = PairFunction(brain.address), PairFunction(brain.policy)
    asked, overruled = Counter(), Counter()

    def watch(table: int, me: int) -> int:
        topic = Topic(record_at(Table, table).question.topic)
        if topic == Topic.PREPARE:
            return heuristic(table, me)
        first, second = heuristic(table, me), lookahead(table, me)
        said, chose = (min(each, 0) if topic in WHETHER else each for each in (first, second))
        asked[topic, said] += 1
        overruled[topic, said, chose] += first != second
        return second

    callback = PairFunction(watch)
    brain.address = cast(callback, c_void_p).value
    simulator.play(range(1, games + 1))
    print("question      heuristic  lookahead  per game  of such answers")
    for (topic, said, chose), count in (+overruled).most_common(25):
        share = count / asked[topic, said]
        print(f"{topic.name:14}{said:9}{chose:11}{count / games:10.2f}{share:17.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
