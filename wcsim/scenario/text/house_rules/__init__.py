"""House rules as designers type them, such as `passes start | is poorest | +100b`.

triggers     the cell `when`
conditions   the cell `if`
rows         a whole rule, whose cell `effect` has the grammar of `news`
"""
