"""The kinds of token. The grammar in `forms.py` uses these names."""

from enum import Enum, auto


class Tag(Enum):
    TARGET = auto()  # a name, or a word for players or properties
    NAME = auto()  # of a property or region
    WHO = auto()
    ALL_OF_KIND = auto()
    REST = auto()  # "everyone else", which depends on whom the card names
    BANK = auto()
    OWNER = auto()
    WHOEVER = auto()
    OWNS = auto()
    EVERY = auto()
    CITY = auto()
    CITIES = auto()
    ALL_ROLL = auto()
    ROLLER = auto()  # the player whom their rolls pick
    ARMY = auto()

    NUMBER = auto()
    PERCENT = auto()
    SHARE = auto()
    ALL = auto()
    TIMES = auto()
    THING = auto()
    THINGS = auto()  # `Stoxx` or `cards`, before the word for which
    TRILLION = auto()
    CURRENCY = auto()
    ICONS = auto()  # a run of icons for things
    OF_EACH = auto()
    OWN = auto()

    PLUS = auto()
    MINUS = auto()
    GAIN = auto()
    LOSE = auto()
    PAY = auto()
    CHARGE = auto()
    GIVE = auto()
    RETURN = auto()
    SCALE = auto()
    GO = auto()
    SEND = auto()
    CRISIS = auto()
    RAZE = auto()
    A_CITY = auto()
    DIVIDE = auto()
    EQUALLY = auto()
    AMONG = auto()
    PLAY = auto()
    CRAPS = auto()
    NOTHING = auto()
    OTHERWISE = auto()
    END_GAME = auto()
    WIN = auto()

    FEES = auto()
    YOUR = auto()
    GENITIVE = auto()
    FEE_SCALE = auto()  # its value is the change in percent
    FACTOR = auto()  # `tenfold`
    FOLD = auto()  # `times`, beside a number
    MULTIPLY = auto()
    BE = auto()
    AS_HIGH = auto()
    USUAL = auto()
    TREND = auto()  # its value is the sign
    BY = auto()
    ROUNDS = auto()
    SPAN = auto()  # its value is the rounds, or 0 for good
    FROM_NOW = auto()
    MOVE = auto()
    WAY = auto()  # its value is the sign
    FIELDS = auto()
    PLACE = auto()

    ARROW = auto()
    BACK_ARROW = auto()
    TO = auto()
    FROM = auto()
    FOR = auto()
    IN = auto()
    OF = auto()
    EACH = auto()
    AWAY = auto()

    AND = auto()
    THEN = auto()
    COMMA = auto()
    COLON = auto()
    SLASH = auto()
    STOP = auto()
    BREAK = auto()
    HASHTAG = auto()
    END = auto()

    FILLER = auto()  # may stand anywhere, and says nothing
    TRAIT = auto()  # picks players by what they are like
    UNPLAYABLE = auto()  # its value says why
