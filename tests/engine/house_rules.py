"""House rules at strengths that a table might play, as overrides. They go with each other."""

HOUSE_SETTINGS = [
    "house.end_after_out=1",
    "house.time_limit_minutes=70",
    "house.auction=yes",
    "house.dealt_cities=3",
    "house.dealt_cities_cost=yes",
    "house.seat_cash=0;50;100;150",
    "house.move_dice=2",
    "house.hand_limit=2",
    "house.block_fee_percent=250",
    "house.fee_growth_percent=35",
    "house.fee_growth_from=4",
    "house.jackpot=yes",
]
OWN_RULES = [
    "fields.36.effect=-10% cash; moves 2 back",
    *(
        f"house_rules.add={rule}"
        for rule in (
            "setup | +1 general; everyone +20b",
            "each round | round >= 12 | everyone -40b",
            "each round | every 5 rounds | fees +50% for 2 rounds",
            "each round | round >= 30 | end the game",
            "turn starts | d20 = 1 | goes into crisis",
            "turn starts | is richest | player 30b > poorest",
            "passes start | is last | moves to Vacation",
            "passes start | army > 10 | -150b",
            "lands on an ocean | fees of player +30%",
            "buys | cities >= 4 | -80b",
            "declines | fees of Europe -15%",
            "pays a fee | d6 = 6 | fees of all oceans +100% for 1 round",
            "conquers | +1 general",
            "loses a city | +2 corpz",
            "goes out | everyone -200b",
        )
    ),
]
