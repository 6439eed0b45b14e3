"""News cards as designers type them, such as `Cairo -90b; poorest +2 leader`.

tags, vocabulary, lookup, icons     what words and icons mean
board_names, places                 what names mean
tokens                              which of them stand at a place in the text
forms, matching, clauses            the grammar, and fitting it to the tokens
meaning, effects, parties, amounts  from what fitted to steps
german                              who pays whom, by the case of the words
explain                             why nothing fitted
parse, describe                     from text to steps, and back
"""
