"""What every study is made of.

panel       the tables of the brief: its player counts, times its kinds of bot
playing     `play`: the measures of versions at tables
contrast    `contrast`: whether a measure goes up or down between two of them
judging     `assess`: whether the targets are met, and who misses them
effects     `try_change`: those two together, for a change on fresh dice
keeping     what a changed game must keep: its ending, its purchases, its wars and its opening
shortfall   how far a version is from the brief, as one number
racing      `race`: the best of many versions by that number
describing  `describe`: what differs, and how many rules and cards that is
"""
