"""Every word that a card may use, in English and German.

A word may have several meanings, and the grammar takes the one that fits.
"""

from collections.abc import Iterator
from typing import Any

from wcsim.message import Message
from wcsim.scenario.model.news import Thing, Who
from wcsim.scenario.model.words import STOXX_TYPES, Kind
from wcsim.scenario.text.news.tags import Tag
from wcsim.scenario.text.spellings import spelt_out

# How wcsim writes the targets that have no name.
WHO_PHRASES = {
    Who.OCEANS: "all oceans",
    Who.BEST_CITIES: "best cities",
    Who.ROLLED_CITY: "rolled city",
    Who.DRAWER: "drawer",
    Who.EVERYONE: "everyone",
    Who.RICHEST: "richest",
    Who.POOREST: "poorest",
    Who.TWO_POOREST: "two poorest",
    Who.LEADING: "highest portfolio",
    Who.LAST: "lowest portfolio",
    Who.LOWEST_ROLL: "lowest roll",
    Who.HIGHEST_ROLL: "highest roll",
    Who.GROUP_A: "group A",
    Who.GROUP_B: "group B",
    Who.OTHERS: "everyone but the drawer",
}
OF_FEES = Message("cause.card.why.fees")
STOXX = tuple(Thing)[:STOXX_TYPES]

# In the notation of `text/spellings.py`.
_PLAYER = "player/playerz/players"
_SPIELER = "Spieler/Spielern/Spielerin/Player/Playerz/Playern"
# fmt: off
_WORDS: list[tuple[Tag, Any, str, str]] = [
    (Tag.WHO, Who.OCEANS, "~/all oceans, each/every ocean, all the oceans, all seas, all 🌊, "
        "~/all/each/every ocean owner/owners",
        "~/alle/allen Ozeane/Ozeanen/Meere, jeder/jeden/jedem Ozean, alle 🌊, "
        "~/alle/jeder Ozeanbesitzer"),
    (Tag.WHO, Who.BEST_CITIES,
        "best/top city/cities, most valuable city/cities, everyone's/everybody's best city, "
        "each/every player's best city, each/every player's most valuable city, "
        "everyone's most valuable city",
        "beste/besten/wertvollste/wertvollsten Stadt/Städte"),
    (Tag.WHO, Who.ROLLED_CITY, "rolled city, ~/a random city",
        "gewürfelte/gewürfelten/erwürfelte Stadt, ~/eine/einer zufällige/zufälligen Stadt"),
    (Tag.WHO, Who.DRAWER,
        "drawer, you, yourself, me, reader, current/active/drawing player, "
        "whoever draws/drew this/it, whoever draws/drew this card, ~/this/that player",
        "der/den/dem/dieser/diesen/diesem Spieler, "
        f"du, dich, dir, ich, Zieher, aktive/aktiver/ziehende/ziehender {_SPIELER}"),
    (Tag.WHO, Who.EVERYONE,
        f"everyone, everybody, all, all/each/every {_PLAYER}, all the {_PLAYER}, playerz",
        f"alle/allen/jeder/jede/jedem/jeden ~/{_SPIELER}"),
    (Tag.WHO, Who.OTHERS,
        "everyone/everybody/all but/except ~/the drawer/you/player",
        "alle/jeder außer dir, alle/jeder außer dem/diesem Spieler"),
    (Tag.REST, None,
        f"everyone/everybody else, ~/all others, ~/all/each/every other {_PLAYER}, "
        "~/all opponents, each/every opponent",
        f"alle/allen/die/den anderen ~/{_SPIELER}, jeder/jedem/jeden andere/anderen ~/{_SPIELER}, "
        "~/alle/allen/jeder/jedem Mitspieler/Mitspielern/Gegner/Gegnern"),
    (Tag.WHO, Who.RICHEST,
        f"richest/wealthiest ~/{_PLAYER}, player with ~/the most cash/money",
        f"Reichste/Reichster/Reichsten ~/{_SPIELER}, Spieler/Player mit dem meisten Geld"),
    (Tag.WHO, Who.POOREST,
        f"poorest ~/{_PLAYER}, player with ~/the least cash/money",
        f"Ärmste/Ärmster/Ärmsten ~/{_SPIELER}, Spieler/Player mit dem wenigsten Geld"),
    (Tag.WHO, Who.TWO_POOREST, f"two/2 poorest ~/{_PLAYER}, poorest two ~/{_PLAYER}",
        f"zwei/2/beiden/beide Ärmsten/Ärmste ~/{_SPIELER}"),
    (Tag.WHO, Who.LEADING,
        "highest/best portfolio, leading player, player with ~/the highest/best portfolio, "
        "player in ~/the lead, player in first place, whoever leads, whoever is leading/ahead",
        f"Führende/Führender/Führenden ~/{_SPIELER}, Spitzenreiter, höchste/höchstes Portfolio, "
        "Spieler/Player mit dem höchsten Portfolio, wer führt"),
    (Tag.WHO, Who.LAST,
        "lowest/worst portfolio, last ~/player/place, player with ~/the lowest/worst portfolio, "
        "player in last place, trailing player, whoever is last",
        f"Letzte/Letzter/Letzten ~/{_SPIELER}, Letztplatzierte/Letztplatzierten, Schlusslicht, "
        "niedrigste/niedrigstes Portfolio, Spieler/Player mit dem niedrigsten Portfolio"),
    (Tag.WHO, Who.LOWEST_ROLL,
        "lowest roll/roller/die/dice, lowest die/dice roll, player with ~/the lowest roll, "
        "whoever rolls ~/the lowest",
        "niedrigste/niedrigster/niedrigsten/kleinste/kleinster Wurf, wer am niedrigsten würfelt"),
    (Tag.WHO, Who.HIGHEST_ROLL,
        "highest roll/roller/die/dice, highest die/dice roll, player with ~/the highest roll, "
        "whoever rolls ~/the highest",
        "höchste/höchster/höchsten Wurf, wer am höchsten würfelt"),
    (Tag.WHO, Who.GROUP_A, "group/team A", "Gruppe A"),
    (Tag.WHO, Who.GROUP_B, "group/team B", "Gruppe B"),
    (Tag.ALL_OF_KIND, Kind.INFLUENCE, "~/all influences, each/every influence",
        "~/alle Einflüsse, jeder/jeden Einfluss"),
    (Tag.BANK, None, "~/WC/W.C./world bank", "Weltbank"),
    (Tag.OWNER, None, "owner, owners, 's owner, holder",
        "Besitzer, Besitzerin, Besitzern, Eigentümer, Inhaber"),
    (Tag.WHOEVER, None, "whoever, who, player ~/who/that", "wer, wem"),
    (Tag.OWNS, None, "owns, has, holds, controls, owning", "besitzt, hat, gehört"),
    (Tag.EVERY, None, "all, each, every", "alle, jede, jeder, ganz"),
    (Tag.CITY, None, "city", "Stadt"),
    (Tag.ALL_ROLL, None, f"everyone/everybody/all roll/rolls, all/each/every {_PLAYER} roll/rolls",
        f"alle/jeder ~/{_SPIELER} würfeln/würfelt"),
    (Tag.ROLLER, Who.LOWEST_ROLL, "lowest ~/roll/number",
        "niedrigste/niedrigster/kleinste ~/Zahl/Wurf"),
    (Tag.ROLLER, Who.HIGHEST_ROLL, "highest ~/roll/number", "höchste/höchster ~/Zahl/Wurf"),
    (Tag.CITIES, None, "~/all cities, each/every city",
        "~/alle/allen Städte/Städten, jede/jeder Stadt"),
    (Tag.ARMY, None, "army, armies", "Armee"),

    *((Tag.NUMBER, number, english, german) for number, (english, german) in enumerate([
        ("one, a, an", "ein, eine, einen, einem, eins"), ("two", "zwei"), ("three", "drei"),
        ("four", "vier"), ("five", "fünf"), ("six", "sechs"), ("seven", "sieben"),
        ("eight", "acht"), ("nine", "neun"), ("ten, 🔟", "zehn"),
    ], 1)),
    (Tag.NUMBER, 100, "💯", ""),
    (Tag.PERCENT, None, "%, percent, per cent", "Prozent"),
    (Tag.SHARE, 100, "all", "alle, alles, allen, sämtliche, ganzes/gesamtes, gesamte"),
    (Tag.ALL, None, "all", "alle, alles, sämtliche, ganze/ganzes/gesamtes, gesamte"),
    (Tag.SHARE, 50, "half, ½", "Hälfte, halbes, halbe"),
    (Tag.SHARE, 25, "~/a/one quarter, ¼", "~/ein Viertel"),
    (Tag.SHARE, 10, "~/a/one tenth", "~/ein Zehntel"),
    (Tag.TIMES, None, "x, ×, *, ✖", "mal"),
    (Tag.THING, (Thing.MONEY,),
        "money, cash, dollar/dollars, euro/euros, ~/b/bn/billion/billions yollo/yollos/yolloz, "
        "b/bn/billion/billions ~/cash/dollars, bil, yolo/yolos",
        "Geld, Geldes, Bargeld, Bargelds, Bargeldes, "
        "Mrd/Mrd./Mia/Mia./Milliarde/Milliarden ~/Yollo/Yollos/Euro"),
    (Tag.TRILLION, (Thing.MONEY,), "trillion/trillions ~/yollos", "Trillionen ~/Yollos"),
    (Tag.CURRENCY, None, "$, €, £, ¥, Ɏ", ""),
    (Tag.THING, (Thing.CORPZ,),
        "corpz, corps, corp, troop, troops, soldier, soldiers, unit, units, army, armies",
        "Korps, Korpz, Truppe, Truppen, Soldat, Soldaten, Einheit, Einheiten, Armee, Armeen"),
    (Tag.THING, (Thing.LEADER,), "leader, leaders, leaderz, sage, sages, blue card/cards",
        "Anführer, blaue Karte/Karten"),
    (Tag.THING, (Thing.GENERAL,), "general, generals, generalz, red card/cards",
        "Generäle, rote Karte/Karten"),
    (Tag.THING, (Thing.GOLD,), "gold", ""),
    (Tag.THING, (Thing.OIL,), "oil, oils", "Öl, Erdöl"),
    (Tag.THING, (Thing.ARMS,), "arms, armz, weapon, weapons", "Waffen, Waffe"),
    (Tag.THING, (Thing.TECH,), "tech, techs, technology", "Technik, Technologie"),
    (Tag.THING, (Thing.BIO,), "bio", "Bio."),
    (Tag.THING, (Thing.CHEM,), "chem, chems, chemical, chemicals, chemistry", "Chemie"),
    (Tag.THING, STOXX, "stoxx, stox, stock, stocks", "Aktie, Aktien"),
    (Tag.THING, (Thing.LEADER, Thing.GENERAL), "~/control card/cards", "~/Kontroll Karte/Karten"),
    (Tag.THINGS, None, "stoxx, stock, stocks, card, cards", "Aktie, Aktien, Karte, Karten"),
    (Tag.OF_EACH, None, "of each/every ~/type/kind", "von jedem/jeder ~/Sorte/Typ"),
    (Tag.OWN, None, "their, his, her, its, your, my, his or her",
        "sein/seine/seines/seiner/seinem, ihr/ihre/ihres/ihrer/ihrem, "
        "dein/deine/deines/deiner/deinem"),

    (Tag.PLUS, None, "+, ➕, plus", ""),
    (Tag.MINUS, None, "-, −, –, —, ‐, ‒, －, ➖, minus", ""),
    (Tag.GAIN, None,
        "get, gets, gain, gains, receive, receives, collect, collects, take, takes, draw, draws, "
        "earn, earns, win, wins, add, adds, place, places, recruit, recruits, steal, steals, "
        "is/are paid",
        "bekommt, bekommen, bekommst, bekomme, erhält, erhalten, erhältst, erhalte, kriegt, "
        "kriegen, kriegst, gewinnt, gewinnen, gewinnst, kassiert, kassieren, kassiere, kassierst, "
        "nimmt, nehmen, nimm ~/dir, nimmst, zieht, ziehen, ziehe, zieh, ziehst, platziere"),
    (Tag.LOSE, None,
        "lose, loses, loose, looses, discard, discards, remove, removes, forfeit, forfeits, "
        "give/gives up, ~/is/are gone/lost/destroyed/removed/killed",
        "verliert, verlieren, verlierst, verliere, entferne, abgeben, weg, verloren, vernichtet"),
    (Tag.PAY, None, "pay, pays, owe, owes, is/are fined",
        "zahlt, zahlen, zahle, zahl, zahlst, bezahlt, bezahlen, bezahle, bezahlst"),
    (Tag.CHARGE, None, "~/in/as tax/taxes, fine, penalty", "Strafe, Steuer, Steuern"),
    (Tag.GIVE, None, "give, gives, donate, donates, send, sends, transfer, transfers",
        "gibt, geben, gib, gibst, spendet, spenden, überweist, schenkt"),
    (Tag.RETURN, None, "return, returns, is/are returned, ~/go/goes/give/gives back",
        "~/geht/gehen zurück, zurückgeben"),
    (Tag.SCALE, 100, "double, doubles", "verdoppelt, verdoppeln, verdopple"),
    (Tag.SCALE, -50, "halve, halves", "halbiert, halbieren, halbiere"),
    (Tag.GO, None, "go/goes/move/moves ~/directly/straight, enter, enters, is/are ~/sent, falls",
        "geht/gehen/gehe/geh/gehst ~/direkt, kommt, kommen, kommst, gerät, geraten"),
    (Tag.SEND, None, "send, put", "schicke, schick"),
    (Tag.CRISIS, None, "~/a crisis", "~/eine Krise"),
    (Tag.RAZE, None, "raze, razes, destroy, destroys, nuke, nukes",
        "zerstört, zerstören, zerstöre, zerstörst"),
    (Tag.A_CITY, None, "a/one/1/any city, a/one/1 city of ~/their/your choice",
        "eine/1 ~/beliebige Stadt, eine/1 Stadt seiner/ihrer/deiner/nach Wahl"),
    (Tag.DIVIDE, None,
        "share, shares, divide, divides, split, splits, pool, distribute, redistribute, "
        "~/is/gets shared/divided/split/pooled/distributed/redistributed",
        "teile, teilt, teilen, verteile, verteilt, verteilen, aufteilen, umverteilen, "
        "~/wird geteilt/aufgeteilt/umverteilt"),
    (Tag.EQUALLY, None, "equally, evenly, fairly, up, out, in equal parts/shares",
        "gleichmäßig, gleich, gerecht, fair, auf, zu gleichen Teilen"),
    (Tag.AMONG, None,
        "among/amongst/between/to everyone/everybody/all, "
        f"among/amongst/between/to ~/all/the {_PLAYER}",
        f"unter/auf/an alle/allen ~/{_SPIELER}"),
    (Tag.PLAY, None, f"~/everyone/everybody/all play/plays, all {_PLAYER} play, let's play",
        "~/alle/jeder spielt/spielen/spiele/zocken"),
    (Tag.CRAPS, None, "craps, one/a/1 round/game of craps", "eine/1 Runde Craps"),
    (Tag.NOTHING, None, "nothing ~/happens, no effect, none",
        "~/gar nichts/nix ~/passiert/geschieht, es passiert ~/gar nichts, kein Effekt, "
        "keine Wirkung/Auswirkung/Auswirkungen"),
    (Tag.OTHERWISE, None, "otherwise, else, if not", "sonst, ansonsten, andernfalls"),
    (Tag.END_GAME, None, "end/ends ~/of ~/the game, game ends/over, game is over",
        "Spielende, Spiel endet/beenden/vorbei, Spiel ist aus/vorbei, Spiel ist zu Ende, "
        "endet/beende das Spiel"),
    (Tag.WIN, None, "win/wins, win/wins the game, has/have won, is/are the winner",
        "gewinnt/gewinnst ~/sofort, gewinnt/gewinnst ~/sofort das Spiel, siegt, hat/hast gewonnen, "
        "ist ~/der Sieger"),

    (Tag.FEES, None, "fee, fees, rent, rents", "Gebühr, Gebühren, Miete, Mieten"),
    (Tag.YOUR, None, "your, my", "deine, meine"),
    (Tag.GENITIVE, None, "'s, '", ""),
    (Tag.FEE_SCALE, 100, "double, doubles, ~/is/are doubled, is/are/count double",
        "doppelt, doppelte, verdoppeln/verdoppelt ~/sich, verdopple, werden verdoppelt"),
    (Tag.FEE_SCALE, 200, "triple, triples, ~/is/are tripled",
        "dreifach, dreifache, verdreifachen/verdreifacht ~/sich, werden verdreifacht"),
    (Tag.FEE_SCALE, -50, "half, halve, halves, ~/is/are halved",
        "halbe, halbieren/halbiert ~/sich, halbiere, werden halbiert"),
    (Tag.FEE_SCALE, -100, "no, ~/is/are waived", "keine, entfallen, entfällt"),
    *((Tag.FACTOR, factor, english,
        f"{german}fach/{german}fache/{german}mal, ver{german}fachen/ver{german}facht ~/sich, "
        f"werden ver{german}facht")
      for factor, (english, german) in enumerate([
        ("twice, twofold", "zwei"), ("threefold", "drei"),
        ("fourfold, quadruple, quadrupled", "vier"), ("fivefold", "fünf"), ("sixfold", "sechs"),
        ("sevenfold", "sieben"), ("eightfold", "acht"), ("ninefold", "neun"), ("tenfold", "zehn"),
    ], 2)),
    (Tag.FOLD, None, "times, fold", "fach, fache, mal"),
    (Tag.MULTIPLY, None, "multiply, ~/is/are multiplied", ""),
    (Tag.BE, None, "is, are, count, counts", "ist, sind, gilt, gelten, zählen"),
    (Tag.AS_HIGH, None, "as high/much", "so hoch/viel"),
    (Tag.USUAL, None, "usual, normal", "übliche/üblichen, normale/normalen"),
    (Tag.TREND, 1, "rise, rises, raise, increase, increases, grow, grows, ~/go/goes up",
        "steigen, steigt, erhöhe, erhöhen ~/sich"),
    (Tag.TREND, -1, "fall, falls, drop, drops, lower, cut, decrease, decreases, ~/go/goes down",
        "sinken, sinkt, fallen, fällt, senke"),
    (Tag.BY, None, "by", "um"),
    (Tag.ROUNDS, None, "round, rounds", "Runde/Runden ~/lang"),
    (Tag.SPAN, 1, "this round", "diese/dieser Runde"),
    (Tag.SPAN, 0, "for good/ever, permanently", "dauerhaft, für immer"),
    (Tag.FROM_NOW, None, "from now/then/here on, for the rest of the game",
        "ab jetzt/sofort/dann, von nun/jetzt/da an, fortan, bis zum Spielende"),
    (Tag.MOVE, None, "go/goes/move/moves/jump/jumps/advance/advances ~/directly/straight",
        "geht/gehen/gehe/geh/gehst/rückt/rücken/rücke/rückst/zieht/ziehen/ziehe/zieh ~/direkt, "
        "springt, springe"),
    (Tag.WAY, 1, "ahead, forward, forwards", "vor, vorwärts, weiter"),
    (Tag.WAY, -1, "back, backward, backwards", "zurück, rückwärts"),
    (Tag.FIELDS, None, "field, fields, space, spaces, steps, squares", "Feld, Felder"),

    (Tag.ARROW, None, ">, ->, -->, =>, ==>, >>, –>, —>, →, ⇒, ⟶, ➡, ➔, ➜, ➝, ⮕, ▶, ►, 👉", ""),
    (Tag.TO, None, "to, into", "an, nach, zu, zur, zum"),
    (Tag.BACK_ARROW, None, "<, <-, <--, ←, ⬅, ◀, 👈", ""),
    (Tag.FROM, None, "from", "von, vom, aus"),
    (Tag.FOR, None, "for", "für"),
    (Tag.IN, None, "in, on, at", "auf, im"),
    (Tag.OF, None, "of", "von, vom, des"),
    (Tag.EACH, None, "each, both, apiece", "je, jeweils, beide"),
    (Tag.AWAY, None, "back, away", "ab, zurück, dazu"),

    (Tag.AND, None, "and, &, as well as", "und, sowie"),
    (Tag.THEN, None, "then, but, while", "dann, danach, aber"),
    (Tag.COMMA, None, "、", ""),
    (Tag.COLON, None, ":, =", ""),
    (Tag.SLASH, None, "|, •, ·", ""),
    (Tag.STOP, None, ";, ., !, …", ""),

    (Tag.FILLER, None,
        "the, must, has/have to, will, shall, now, immediately, instantly, also, extra, "
        "they, he, she, additional, free, please, #fakenewz, @truWorldControl",
        "der, die, das, den, dem, muss, müssen, musst, wird, sofort, jetzt, auch, außerdem, "
        "er, zusätzlich, zusätzliche, weitere, gratis, bitte"),
    (Tag.TRAIT, None,
        "oldest, eldest, youngest, tallest, shortest, smallest, biggest, longest, heaviest, "
        "loudest, older, younger, wear, wears, wearing, glasses, beard, beards, bearded, hair, "
        "blond, blonde, bald, tattoo, tattoos, eyes, hands, feet, shoes, hat, male, males, female, "
        "females, man, men, woman, women, boys, girls, guys, ladies, birthday, born, married, "
        "single, singles, parents, kids, vegan, vegans, vegetarian, vegetarians, smoker, smokers, "
        "drunk, drinking, handed, lefties, students, iphone, phone",
        "älteste/ältester/ältesten, jüngste/jüngster/jüngsten, größte/größter/größten, "
        "kleinste/kleinster/kleinsten, längsten, trägt, Brille, Brillenträger, Bart, Bartträger, "
        "Haare, Haaren, Augen, Händen, Mann, Männer, Frau, Frauen, Geburtstag, verheiratet, "
        "Eltern, Kinder, Veganer, Vegetarier, Raucher, Nichtraucher, Linkshänder, Studenten"),
    (Tag.UNPLAYABLE, Message("cause.card.why.choice"),
        "or, either, may, can, choose, chooses, choice",
        "oder, entweder, darf, darfst, kann, kannst, wähle, wählt, Wahl"),
    (Tag.UNPLAYABLE, Message("cause.card.why.condition"),
        "if, unless, when, except, without, not, no, only",
        "wenn, falls, außer, ohne, nicht, kein, keine, nur"),
    (Tag.UNPLAYABLE, Message("cause.card.why.per"),
        "per, for each/every", "pro"),
    (Tag.UNPLAYABLE, OF_FEES, "fee, fees, rent, rents", "Gebühr, Gebühren, Miete"),
    (Tag.UNPLAYABLE, Message("cause.card.why.prices"),
        "price, prices, value, border, borders", "Preis, Preise, Wert, Grenze, Grenzen"),
    (Tag.UNPLAYABLE, Message("cause.card.why.sells"), "sells", "verkauft"),
    (Tag.UNPLAYABLE, Message("cause.card.why.move"),
        "advance, advances, field, fields, spaces", "rücke, Feld, Felder"),
    (Tag.UNPLAYABLE, Message("cause.card.why.nearest"),
        "nearest, closest", "nächstgelegene/nächstgelegenen"),
    (Tag.UNPLAYABLE, Message("cause.card.why.turn"),
        "skip, skips, miss, misses, turn, turns, jail", "aussetzen, setzt, setze, Zug, Gefängnis"),
    (Tag.UNPLAYABLE, Message("cause.card.why.lasting"),
        "round, rounds, until, next", "Runde, Runden, bis, nächste, nächsten"),
    (Tag.UNPLAYABLE, Message("cause.card.why.rank"),
        "second/third/2nd/3rd/two/2/three/3 richest, second/third/2nd/3rd/three/3 poorest",
        "zweitreichste/zweitreichster/zweitärmste/zweitärmster, 2./3./zwei Reichste/Reichster"),
    (Tag.UNPLAYABLE, Message("cause.card.why.unit"),
        "k, m, t, million, millions, thousand", "Mio, Mio., Millionen, Billionen, Tausend"),
]
# fmt: on


def spellings() -> Iterator[tuple[str, Tag, Any]]:
    for tag, value, *languages in _WORDS:
        yield from ((phrase, tag, value) for phrase in spelt_out(", ".join(languages)))
