"""News cards as designers type them, such as `Cairo -90b; poorest +2 leader`.

vocabulary, icons, board_names      what words, icons and names mean
tokens                              which of them stand at a place in the text
forms, matching, clauses            the grammar, and fitting it to the tokens
meaning, effects, parties, amounts  from what fitted to steps
explain                             why nothing fitted
parse, describe                     from text to steps, and back
"""
