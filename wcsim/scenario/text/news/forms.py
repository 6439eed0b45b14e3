"""How each News effect is written: by wcsim, and in all the ways that a designer may.

`matching.py` explains the notation. A list of targets takes in no more than it must:
in `Mumbai 70b > London, Paris +1 oil`, only London is paid.
"""

from wcsim.scenario.model.news import Effect
from wcsim.scenario.text.news.matching import Grammar, grammar_of

FORMS = {
    Effect.CHANGE: "{target} {amount:+}{unit}",
    Effect.CHANGE_PERCENT: "{target} {share} {thing}",
    Effect.PAY: "{target} {amount}b > {to}",
    Effect.PAY_HALF: "{target} half cash > {to}",
    Effect.PAY_PERCENT: "{target} {size} cash > {to}",
    Effect.CRISIS: "{target} goes into crisis",
    Effect.RAZE: "{target} razes a city",
    Effect.SHARE_CASH: "share all cash",
    Effect.RETURN_STOXX: "return all {thing}",
    Effect.CRAPS: "craps",
    Effect.CHANGE_FEES: "fees{whose} {amount:+}%{span}",
    Effect.MOVE_BY: "{target} moves {way}",
    Effect.MOVE_TO: "{target} moves to {place}",
    Effect.END_GAME: "end the game",
}

_RULES = {
    # A card is a row of clauses. `clauses.py` says which may follow which.
    "empty_card": ["NOTHING ending"],
    "ending": ["END", "COMMA|STOP|BREAK|ICONS|HASHTAG ending"],
    "joint": ["COMMA|AND|THEN|STOP|BREAK|SLASH joint?"],
    "dash": ["PLUS|MINUS"],
    "else": ["OTHERWISE COLON?"],
    "target_first": [
        "else? ICONS? subject COLON? EACH? deed",
        "else? ICONS? subject COLON? labelled|handover",
        "else? ICONS? subject aside deed",
    ],
    "for_the_table": ["else? ICONS? share_cash|return_stoxx|craps|fees|end_game"],
    "target_last": ["else? gift|levy|transfer|sent_to_crisis"],
    "no_target": ["else? COLON? deed"],
    "bare_target_last": ["else? afterthought"],
    "aside": ["ICONS COLON|ARROW|MINUS?", "ARROW|MINUS|COMMA"],
    # What a target does. Each of these, and of the effects above, has its entry in `effects.py`.
    "deed": ["payment|collection|change|scaling|crisis|raze|move_by|move_to|their_fees"],
    "change": [
        "signed more? EACH? army?",
        "GAIN|LOSE|PAY|GIVE|RETURN EACH? amounts EACH? AWAY? army?",
        "PAY sum CHARGE?",
        "amounts GAIN|LOSE|PAY|RETURN",
    ],
    "payment": [
        "sum EACH? TO|ARROW receiver PAY|GIVE?",
        "PAY|GIVE|LOSE|RETURN EACH? sum more? CHARGE? EACH? AWAY? TO|ARROW receiver AWAY?",
        "PAY|GIVE receiver EACH? sum more? EACH?",
    ],
    "collection": [
        "GAIN? EACH? sum more? EACH? FROM|BACK_ARROW payer",
        "GAIN FROM payer EACH? sum more?",
        "BACK_ARROW payer sum",
        "BACK_ARROW amount BACK_ARROW? payer",
    ],
    "scaling": ["SCALE OWN? things", "OWN? things SCALE"],
    "crisis": ["GO? TO|IN|ARROW? CRISIS GO?"],
    "raze": ["RAZE A_CITY?", "A_CITY RAZE"],
    "move_by": [
        "MOVE WAY? BY? distance FIELDS? WAY?",
        "distance FIELDS WAY? MOVE?",
        "distance WAY MOVE?",
    ],
    "move_to": ["MOVE WAY? TO|IN|ARROW PLACE WAY?"],
    "their_fees": ["OWN FEES span? fee_change span?", "FEE_SCALE OWN FEES span?"],
    "labelled": ["label more_labels?"],
    "handover": ["ARROW|TO receiver COLON? sum"],
    "gift": [
        "GAIN? EACH? amounts EACH? FOR|IN subject",
        "plus more_signed? EACH? TO|ARROW subject",
        "GAIN amounts TO subject",
    ],
    "levy": ["minus more? EACH? FROM subject", "LOSE amounts FROM|IN subject"],
    "transfer": [
        "GIVE|GO? sum FROM subject TO|ARROW receiver",
        "FROM subject TO receiver COLON? sum",
    ],
    "afterthought": ["signed more? COLON? subject"],
    "sent_to_crisis": ["SEND subject TO|IN CRISIS", "CRISIS FOR|COLON subject"],
    "share_cash": [
        "everyone? DIVIDE EQUALLY? all_cash manner?",
        "all_cash manner? DIVIDE manner?",
    ],
    "return_stoxx": [
        "RETURN all_of_it to_bank?",
        "GIVE? all_of_it RETURN to_bank? RETURN?",
        "ALL OF? things GO? to_bank",
    ],
    "craps": ["PLAY? CRAPS PLAY?"],
    "fees": [
        "lead_span? which_fees COLON? span? fee_change span?",
        "lead_span? FEE_SCALE which_fees span?",
        "lead_span? TREND which_fees BY percent span?",
        "lead_span? PLUS|MINUS percent IN? which_fees span?",
    ],
    "end_game": ["END_GAME"],
    "which_fees": [
        "EVERY|YOUR? FEES",
        "EVERY? FEES OF|IN|FOR? subject",
        "subject GENITIVE? COLON? FEES",
    ],
    "fee_change": ["PLUS|MINUS percent", "TREND span? BY? percent", "FEE_SCALE", "TIMES NUMBER"],
    "percent": ["NUMBER PERCENT"],
    "span": ["FOR|IN? SPAN", "FOR? NUMBER ROUNDS"],
    "lead_span": ["span COMMA|COLON?"],
    "distance": ["PLUS|MINUS? NUMBER"],
    "all_cash": ["SHARE? OF? OWN? THING|CURRENCY"],
    "all_of_it": ["SHARE OF? things"],
    "manner": ["EQUALLY|AMONG manner?"],
    "to_bank": ["TO|IN|ARROW BANK"],
    "army": ["TO|FROM|FOR|IN OWN? ARMY"],
    # Targets
    "subject": ["party"],
    "receiver": ["party"],
    "payer": ["party"],
    "everyone": ["WHO"],
    "party": ["targets", "BANK", "REST"],
    "targets": ["target", "target list_joint targets", "NAME names"],
    "names": ["NAME", "NAME names", "NAME list_joint targets"],
    "list_joint": ["COMMA AND?", "AND|SLASH|PLUS"],
    "target": [
        "TARGET",
        "NAME MINUS? OWNER",
        "NAME CITIES",
        "OWNER OF? TARGET",
        "WHOEVER OWNS NAME",
        "WHOEVER NAME OWNS",
        "EVERY OF? NAME CITY|CITIES?",
        "ALL_ROLL joint|COLON? ROLLER",
        "CITIES IN|OF NAME",
        "ALL_OF_KIND",
    ],
    # Amounts
    "amounts": ["signed|amount more?"],
    "more": ["and? signed|amount more?", "and same_amount more?"],
    "more_signed": ["and? signed more_signed?"],
    "more_labels": ["and? label more_labels?"],
    "and": ["COMMA AND?", "AND"],
    "plus": ["PLUS amount|one"],
    "minus": ["MINUS amount|one"],
    "one": ["THING"],
    "signed": ["plus|minus", "CURRENCY PLUS|MINUS bare_number"],
    "sum": ["MINUS? amount|bare_number|bare_share", "signed_sum"],
    "signed_sum": ["signed", "PLUS bare_number|bare_share"],
    "amount": [
        "CURRENCY? NUMBER TIMES? things OF_EACH?",
        "NUMBER OF_EACH things",
        "OWN? share OF? OWN? things",
        "ICONS",
        "ICONS|THING TIMES NUMBER",
        "ICONS|CURRENCY NUMBER",
        "NUMBER PERCENT",
        "OWN things",
    ],
    "label": ["things COLON? PLUS|MINUS NUMBER PERCENT?"],
    "same_amount": ["THING"],
    "bare_number": ["NUMBER"],
    "bare_share": ["share OF? OWN?"],
    "share": ["SHARE", "NUMBER PERCENT"],
    "things": [
        "THING|TRILLION|CURRENCY ICONS|CURRENCY?",
        "ICONS THING?",
        "THINGS COLON? THING",
    ],
}
GRAMMAR = grammar_of(_RULES)
# What has a meaning without these keeps it, even where a city is called Oil, An or Sage.
_LIBERTIES = (
    *("more", "names", "list_joint", "aside", "labelled", "handover", "signed_sum"),
    *("target_last", "bare_target_last", "collection", "one", "ICONS", "EACH"),
)
PLAIN_GRAMMAR: Grammar = GRAMMAR | {name: [] for name in _LIBERTIES}
