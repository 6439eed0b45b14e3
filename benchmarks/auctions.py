"""Fits CITY_SHARE_AT_AUCTIONS: what one bot wins that counts another share than its three rivals.

python -m benchmarks.auctions [SCENARIO ...] [--games N]

The share to ship is one against which a lone rival gains the least, where 25% is fair.
"""

import argparse

from benchmarks.exploits import scenario_named
from wcsim.analysis.outcomes import bot_win_rate
from wcsim.bots.catalogue import find_bot
from wcsim.bots.heuristic.outlook import CITY_SHARE_AT_AUCTIONS
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.overrides.apply import apply_overrides

SHARES = (0.15, 0.3, 0.5, 1.0)
BOARDS = ("standard", "gentle", "block-party", "portfolio", "random-1", "random-2", "random-3")


def counting(share):
    bot = find_bot("balanced")
    value = bot.weights.city_value * share / CITY_SHARE_AT_AUCTIONS
    return bot.model_copy(update={"weights": bot.weights.model_copy(update={"city_value": value})})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=BOARDS, help=scenario_named.__doc__)
    parser.add_argument("--games", type=int, default=1000)
    given, runner, best = parser.parse_args(), Runner(), {share: [] for share in SHARES}
    print(f"{'':12} rivals  " + "".join(f"{share:>8.0%}" for share in SHARES))
    for name in given.scenarios:
        scenario = apply_overrides(scenario_named(name), [("house.auction", True)])
        for usual in SHARES:
            rates = {usual: 0.25}
            for own in set(SHARES) - {usual}:
                match = Match(scenario=scenario, bots=(counting(own), *[counting(usual)] * 3))
                rates[own] = bot_win_rate(runner.play(match, given.games), [0]).value
            best[usual].append(max(rates.values()))
            row = "".join(f"{rates[own]:8.0%}" for own in SHARES)
            print(f"{name:12} {usual:6.0%}  {row}", flush=True)
    for usual, rates in best.items():
        mean = sum(rates) / len(rates)
        print(f"Against {usual:4.0%}, the best share wins {mean:.0%}, and at most {max(rates):.0%}")


if __name__ == "__main__":
    main()
