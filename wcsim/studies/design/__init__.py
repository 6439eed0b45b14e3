"""One search for a changed game that meets the brief.

lever, stock, card_levers   what may be changed, and by how much
limits, printable           what the designer and a printer allow
space                       editions as rows of levels, and the scenarios that they stand for
forecast, searching         finding good ones with few games
mending, shifting           must-buy and dead cards
scouting, confirming        a first look with brief practice, and the experts' verdict
taking_out                  what is missed without each change
job                         `design` itself, which joins those steps
edition, outcome            what was found, and its tables
tuning, ideas               the presets `tune` and `ideas`
"""
