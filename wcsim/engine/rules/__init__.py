"""The rulebook, a file per topic. Start at `turn`.

Before the move    deals, stoxx, trading
Moving             moving, oceans, cards
Cities             buying, borders, own_city, air
Money or war       war, combat
Other fields       influences, corners, craps
News               news, news_targets, news_amounts, censorship
Money and owning   bank, holdings, debt
The end            victory
House rules        extras, own_rules, conditions, fees, auctions, dealing
"""
