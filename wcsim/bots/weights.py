"""The named weights of the heuristic bot. The defaults are `balanced`."""

from typing import Any

from pydantic import Field

from wcsim.scenario.model.settings import Model


def weight(default: float, most: float, help_line: str, more: str, less: str) -> Any:
    """`more` and `less` say in words what a bot does whose weight is well above or below this."""
    words: dict[str, Any] = {"more": more, "less": less}
    return Field(default, ge=0, le=most, description=help_line, json_schema_extra=words)


class Weights(Model):
    horizon: float = weight(
        110,
        1000,
        "Turns of play over which it counts income; more on a board with low fees",
        "plans for a long game",
        "goes for quick returns",
    )
    city_value: float = weight(
        0.85,
        10,
        "Factor on what a city is worth when buying",
        "buys cities even at high prices",
        "buys only cheap cities",
    )
    ocean_value: float = weight(
        6.5, 20, "Factor on what an ocean is worth", "prizes oceans", "passes on oceans"
    )
    influence_value: float = weight(
        2, 20, "Factor on what an influence is worth", "prizes influences", "passes on influences"
    )
    growth: float = weight(
        0.06,
        5,
        "Share of a property's next fee step that it counts already",
        "values cities for what they may become",
        "values cities as they stand",
    )
    threat: float = weight(
        0.35,
        1,
        "How readily it expects others to attack its cities",
        "builds big garrisons for fear of attack",
        "leaves cities thinly held",
    )
    fear_of_gifts: float = weight(
        0.18,
        20,
        "Factor on the fees that it would pay if a city that it buys were conquered",
        "buys only cities that it can hold",
        "buys cities that it may soon lose",
    )
    empty_cities: float = weight(
        0.18,
        10,
        "Share of its worth with 1 Corpz that an empty city has already",
        "keeps empty cities active",
        "lets empty cities go bankrupt",
    )
    takeovers: float = weight(
        1.3,
        20,
        "Factor on what a bankrupt city is worth when taking it over",
        "takes over bankrupt cities",
        "leaves bankrupt cities alone",
    )
    corpz_value: float = weight(
        0.38,
        10,
        "Worth of an army Corpz, against the fees that one adds to an average city",
        "keeps its Corpz in the army",
        "spends its Corpz freely",
    )
    last_corpz: float = weight(
        1.9,
        30,
        "How much dearer Corpz become as the army shrinks",
        "guards its last Corpz",
        "runs its army down to nothing",
    )
    leader_value: float = weight(
        1.2,
        10,
        "Worth of a Leader card, on the same scale as a Corpz",
        "collects Leader cards and saves them",
        "spends Leader cards at once",
    )
    general_value: float = weight(
        0.48,
        10,
        "Worth of a General card, on the same scale as a Corpz",
        "collects General cards and saves them",
        "spends General cards at once",
    )
    stoxx_value: float = weight(
        0.8,
        5,
        "Share of a Stoxx's part in a set that it counts",
        "builds for Stoxx",
        "ignores Stoxx",
    )
    cash_value: float = weight(
        2.5,
        10,
        "Factor on the cash reward at field 0",
        "takes cash at field 0",
        "takes Corpz or cards at field 0",
    )
    card_rewards: float = weight(
        1.2,
        10,
        "Factor on the card rewards at field 0",
        "takes cards at field 0",
        "takes cash or Corpz at field 0",
    )
    reserve: float = weight(
        3,
        50,
        "Cash that it wants to keep, in turns of expected fees",
        "keeps a large cash reserve",
        "spends down to its last cash",
    )
    caution: float = weight(
        0.9,
        10,
        "Extra cost of each b spent from that reserve",
        "defends its reserve",
        "dips into its reserve lightly",
    )
    aggression: float = weight(
        1,
        10,
        "Factor on what a won war brings",
        "fights where others pay",
        "pays where others fight",
    )
    spite: float = weight(
        0.85,
        10,
        "Worth of a loss to all rivals, against a gain of its own",
        "plays to hurt its rivals",
        "minds its own business",
    )
    air_strikes: float = weight(
        0.7,
        10,
        "Factor on what an air strike brings",
        "strikes from the air",
        "avoids air strikes",
    )
    positioning: float = weight(
        0.5,
        10,
        "Factor on what cruises and vacations bring",
        "cruises and jumps to dodge fees",
        "keeps moving round the board",
    )
    patience: float = weight(
        1.6,
        20,
        "Factor on the fees that a turn without moving avoids",
        "sits out crises and cruises for safety",
        "hurries out of a crisis",
    )
    dread: float = weight(
        1,
        20,
        "Factor on the fees that a roll may bring",
        "plays Leader cards to avoid any risk",
        "trusts the die",
    )
    homing: float = weight(
        0.62,
        20,
        "Factor on what a visit to its own city brings when steering",
        "steers to its own cities",
        "steers only to avoid fees and to attack",
    )
    bargains: float = weight(
        3,
        50,
        "What it would give to land on a free ocean or influence, in prices",
        "steers to oceans and influences",
        "lets oceans and influences come by chance",
    )
    haggling: float = weight(
        0.25,
        1,
        "Chance per turn that it looks for a Stoxx deal, or a mortgage to buy with",
        "trades often",
        "seldom trades",
    )
    trade_margin: float = weight(
        0.1,
        5,
        "Profit that it asks of a trade, as a share of what it gives",
        "drives a hard bargain",
        "trades at cost",
    )
    block_value: float = weight(
        1,
        10,
        "Factor on what a block is worth under the block_party victory",
        "chases blocks",
        "ignores blocks",
    )
    gambling: float = weight(
        0.3, 1, "Share of its spare cash that it stakes at craps", "bets high", "stays out of craps"
    )
    mistakes: float = weight(
        0, 1, "Chance that it answers a question at random", "plays casually", "plays carefully"
    )
