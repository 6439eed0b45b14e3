"""News cards as players write them: what loads, and what is refused."""

import re
from pathlib import Path

import pytest

from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.parse import read_card

ICONS = {
    "Lagos -20b 💸💸": "Lagos -20b",
    "Lagos +💶45": "Lagos +45b",
    "Lagos ➖2️⃣5️⃣💵": "Lagos -25b",
    "Vienna +3 🔴": "Vienna +3 general",
    "Vienna +🔵🔵🔴": "Vienna +2 leader; Vienna +1 general",
    "Vienna +2 🔵🔵": "Vienna +2 leader",
    "Vienna +🔴x3": "Vienna +3 general",
    "Vienna +2 🔵 cards": "Vienna +2 leader",
    "Vienna -1 ✈️": "Vienna -1 corpz",
    "Vienna -1 ✈": "Vienna -1 corpz",
    "Vienna +2 💂🏽‍♀️": "Vienna +2 corpz",
    "Vienna +1 oil 🛢️": "Vienna +1 oil",
    "Vienna 🚚+1 🔵+2": "Vienna +1 corpz; Vienna +2 leader",
    "🇦🇹 Vienna 🎻 +🔟b 👍🏿 #waltz": "Vienna +10b",
    "🚀 Vienna 10b 👉🏻 Media": "Vienna 10b > Media",
    "Media ⬅️ 10b Vienna": "Vienna 10b > Media",
    "nothing happens 😴": "nothing",
}
STEPS = {
    "Lagos +5b Cairo -1 oil": "Lagos +5b; Cairo -1 oil",
    "Lagos +5b\r\nCairo -1 oil\n": "Lagos +5b; Cairo -1 oil",
    "Lagos:\n+5b\n-1 oil": "Lagos +5b; Lagos -1 oil",
    "1. Lagos +5b\n2. Cairo -1 oil": "Lagos +5b; Cairo -1 oil",
    "- Lagos +5b\n- +1 oil": "Lagos +5b; Lagos +1 oil",
    "Lagos +5b. Cairo -1 oil!": "Lagos +5b; Cairo -1 oil",
    "Lagos +5b + Cairo -1 oil": "Lagos +5b; Cairo -1 oil",
    "Lagos +5b -1 oil +1 gold": "Lagos +5b; Lagos -1 oil; Lagos +1 gold",
    "Lagos loses 1 corpz and 20b": "Lagos -1 corpz; Lagos -20b",
    "Lagos 5b\n> Cairo": "Lagos 5b > Cairo",
    "Lagos 5b > Cairo, Paris +1 oil": "Lagos 5b > Cairo; Paris +1 oil",
    "+5b for Lagos, Cairo\nParis -1 oil": "Lagos +5b; Cairo +5b; Paris -1 oil",
    "rolled city -1 corpz\notherwise Lagos -5b\nCairo +5b": (
        "rolled city -1 corpz; otherwise Lagos -5b; Cairo +5b"
    ),
}
TARGETS = {
    "Lagos, Cairo & Europe -5b": "Lagos -5b; Cairo -5b; Europe -5b",
    "Lagos Cairo +1 oil each": "Lagos +1 oil; Cairo +1 oil",
    "Lagos/Cairo 5b > Media": "Lagos 5b > Media; Cairo 5b > Media",
    "all influences +5b": "Religion +5b; Media +5b; Science +5b",
    "+1 oil and +1 gold for Lagos": "Lagos +1 oil; Lagos +1 gold",
    "+5b Lagos -5b Cairo": "Lagos +5b; Cairo -5b",
    "-5b Lagos Cairo +1 oil": "Lagos -5b; Cairo +1 oil",
    "remove 2 corpz from Tehran": "Tehran -2 corpz",
    "-20b from Tehran": "Tehran -20b",
    "2 oil to Tehran": "Tehran +2 oil",
    "20b to Tehran": "drawer 20b > Tehran",
    "+20b to Tehran": "Tehran +20b",
    "+1 leader each": "everyone +1 leader",
    "the owner of Media gets 5b from all playerz": "everyone 5b > Media",
    "Lagos pays Cairo 5 yollos": "Lagos 5b > Cairo",
    "Lagos -> -5b": "Lagos -5b",
    "Cairo <- 5b <- Lagos": "Lagos 5b > Cairo",
    "Lagos -5b -> Cairo": "Lagos 5b > Cairo",
    "Lagos pays 5b to the bank": "Lagos -5b",
    "you +30b, everyone else -10b": "drawer +30b; everyone but the drawer -10b",
}
SHARES = {
    "Tehran loses all its corpz": "Tehran -all corpz",
    "Tehran - all 🚐": "Tehran -all corpz",
    "poorest -all cards": "poorest -all leader; poorest -all general",
    "richest loses a quarter of their money": "richest -25% cash",
    "richest -1/2 💵": "richest -50% cash",
    "poorest doubles their cash": "poorest +100% cash",
    "everyone pays 5 % to Religion": "everyone 5% cash > Religion",
    "richest 50% cash > poorest": "richest half cash > poorest",
    "split all money evenly among all playerz": "share all cash",
    "all bio stoxx go back to the bank": "return all bio",
}
NAMES = {
    "Janeiro +5b": "Rio de Janeiro +5b",
    "Mexico +5b": "Mexico City +5b",
    "New York City +5b": "New York +5b",
    "Arctic & Atlantic Ocean +5b": "Arctic Ocean +5b; Atlantic +5b",
    "each East Asian city +5b": "East Asia +5b",
    "ocean owners +5b": "all oceans +5b",
    "every city in Eurasia +5b": "Eurasia +5b",
}
GERMAN = {
    "Moskau verliert einen Corpz und erhält 60 Mrd. Yollos": "Moscow -1 corpz; Moscow +60b",
    "Der Reichste zahlt 10% seines Geldes an den Ärmsten": "richest 10% cash > poorest",
    "Wien muss 1.500 Mrd. an den Pazifik zahlen": "Vienna 1500b > Pacific",
    "Alle Playerz geben zwei LEADER-Karten ab": "everyone -2 leader",
    "2 Öl-Stoxx für den Besitzer von Mexiko-Stadt": "Mexico City +2 oil",
    "Naher Osten verliert alle Corpz": "Middle East -all corpz",
    "Wer Lagos besitzt, zahlt 10% Steuern": "Lagos -10% cash",
    "Alle afrikanischen Städte +5b": "Africa +5b",
    "Alle würfeln, die höchste Zahl erhält 5b": "highest roll +5b",
    "Lagos +1.000,- Mrd.": "Lagos +1000b",
    "Gehe direkt in die Krise!": "drawer goes into crisis",
    "Das Geld wird gleichmäßig aufgeteilt": "share all cash",
    "Der Aermste bekommt 2 Trillionen": "poorest +2000b",
}
CASES = {
    "Dem Reichsten zahlst du 30b": "drawer 30b > richest",
    "Dir gibt jeder Mitspieler 10b": "everyone but the drawer 10b > drawer",
    "Allen Spielern schenkt die Bank 1 Corpz": "everyone +1 corpz",
    "Den zwei Ärmsten zahlt die Weltbank 5b": "two poorest +5b",
    "Dem Besitzer von Lagos überweist Wien 20b": "Vienna 20b > Lagos",
    "Der Stadt Lagos zahlt der Ärmste 5b": "poorest 5b > Lagos",
    "Der Bank zahlt jeder 5b": "everyone -5b",
    "Der Reichste zahlt der Bank 5b": "richest -5b",
    "Die Bank zahlt dir 5b": "drawer +5b",
    "Der Pazifik zahlt dem Ärmsten 5b": "Pacific 5b > poorest",
    "Zahle dem Ärmsten 5b": "drawer 5b > poorest",
    "Dem Ärmsten +5b": "poorest +5b",
    "Wem Lagos gehört, verliert 5b": "Lagos -5b",
}
MADE_SURE = {
    "all gold to the bank": "return all gold",
    "all 💻 -> bank": "return all tech",
    "alle 🧪🌱 an die Bank": "return all chem; return all bio",
    "all 1 💻 > bank": "everyone -1 tech",
    "Lagos all gold > bank": "Lagos -all gold",
    "Lagos loses its corpz": "Lagos -all corpz",
    "LA +5b": "Los Angeles +5b",
    "Media +5b from all others": "everyone 5b > Media",
    "you pay Lagos and Cairo 5b each": "drawer 5b > Lagos; drawer 5b > Cairo",
    "lowest roll -5b +1 oil": "lowest roll -5b; lowest roll +1 oil",
    "Der Ärmste erhält 5b. Dieser Spieler rückt 2 vor": "poorest +5b; poorest moves 2 ahead",
    "all players pay 5b and draw 1 leader": "everyone -5b; everyone +1 leader",
    "Lagos -leader +gold": "Lagos -1 leader; Lagos +1 gold",
    "Lagos +2 ⚙": "Lagos +2 tech",
    "eine zufällige Stadt verliert 1 Corpz": "rolled city -1 corpz",
    "top cities +5b": "best cities +5b",
}


@pytest.fixture
def read(standard):
    def read(text, **renamed):
        board = [x.model_copy(update={"name": renamed.get(x.name, x.name)}) for x in standard.board]
        return describe_steps(read_card(text, names_on(board)), board)

    return read


@pytest.mark.parametrize(
    ("typed", "meant"),
    (ICONS | STEPS | TARGETS | SHARES | NAMES | GERMAN | CASES | MADE_SURE).items(),
)
def test_what_is_clear_loads(read, typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("🎉 +5b", "write a name, 'drawer'"),
        ("all 🎉 +5b", "write a name, 'drawer'"),
        ("Lagos -5b 🚀", "keep one of the two"),
        ("Lagos -🎲10b", "inside an amount"),
        ("Lagos +2 💰", "write 2b or 2 gold"),
        ("Lagos +🔵💰", "has no amount"),
        ("Lagos 💸 Cairo -5b", "write 'and' or >"),
        ("Lagos -1 oil, 5b", "add + or -"),
        ("Lagos +2 oil and gold", "an amount of its own"),
        ("Lagos +2 oil + gold", "needs an amount"),
        ("Lagos -oil", "such as -1 oil"),
        ("Lagos +generals", "such as +1 general"),
        ("Lagos loses its general", "one or all"),
        ("Lagos zieht 2 Corpz ab", "write + or -"),
        ("Lagos verliert 3 Bio.", "such as 3b or 3000b"),
        ("Lagos zahlt 3 Bio", "write '3 bio Stoxx'"),
        ("richest -10%", "add cash"),
        ("richest +half cash", "write +50%"),
        ("-5b > Lagos", "does not say who pays"),
        ("you 5b > Lagos and Cairo", "write 'each'"),
        ("+5b for every city in Africa", "no effect counts"),
        ("-5b jeder Ozean", "no effect counts"),
        ("collect 5b for each player", "no effect counts"),
        ("+1 oil -5b for Lagos", "start each step with its target"),
        ("Lagos -5b, fees +50%", "start each step with its target"),
        ("Lagos -5b\npay 10b", "needs a target"),
        ("richest -5b, draw 1 leader", "needs a target"),
        ("all cash > poorest", "needs a target"),
        ("all 🔵 > bank", "needs a target"),
        ("alle 🚐 weg", "all players or all of that thing"),
        ("all your oil > bank", "all players or all of that thing"),
        ("all others pay the richest 5b", "could leave out"),
        ("richest 5b > poorest, that player +1 oil", "name the one"),
        ("richest -5b, the player +1 oil", "name the one"),
        ("Lagos -5b, that player +1 corpz", "name the one"),
        ("Lagos zahlt der Reichste 5b", "who pays whom"),
        ("Lagos -5b, dann zahlt jeder 10b", "who pays whom"),
        ("Dem Reichsten zahle 5b", "who pays whom"),
        ("Der Religion zahlt Lagos 5b", "who pays whom"),
        ("move to the closest city", "write 'next'"),
    ],
)
def test_a_guess_is_refused_with_what_to_type(read, typed, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        read(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Lagos +1 🥑", "^the icon 🥑 is no thing"),
        ("Lagos +1 🥑 +5b", "^the icon 🥑 is no thing"),
        ("Lagos 2 🥑 > Cairo", "^the icon 🥑 is no thing"),
        ("🇳🇬 +5b", "^the icon 🇳🇬 is no target"),
        ("Lagos +5b 🇪🇬 +1 oil", "^the icon 🇪🇬 is no target"),
        ("all 👩🏽‍🔬 +5b", "^the icon 👩🏽‍🔬 is no target"),
        ("Lagos +2 🔵🔵🔵", "the number 2, but 3 icons"),
        ("Lagos +2 🔵 🚀 Cairo +1 oil", "one number for different icons"),
        ("Lagos 🔵🔵", "gain or a loss"),
        ("Lagos -5 Cairo +1 oil", "^'-5' does not say of what"),
        ("Lagos -10%", "does not say of what"),
        ("Lagos +1 stoxx", "does not say which"),
        ("Lagos +2 🚀 stoxx", "keep one of the two"),
        ("Lagos +all corpz", "not gained"),
        ("richest -150% cash", "limit of 100%"),
        ("Asia +5b", "ambiguous; write 'South Asia' or 'East Asia'$"),
        ("South Africa +5b", "^'South Africa' is not on the board"),
        ("Lagos, Gotham and Cairo +5b", "^'Gotham' is not on the board$"),
        ("Africa, Lagos +5b", "twice"),
        ("+5b Lagos -1 oil", "which amount is for which target"),
        ("Lagos 5b > Cairo +1 oil", "which amount is for which target"),
        ("Lagos gives 1 oil and 5b to Cairo", "goes there too"),
        ("Lagos +5b > Cairo", "contradicts"),
        ("Lagos loses +5b", "both a loss and a gain"),
        ("Lagos 1 oil > Cairo", "only money passes"),
        ("richest -30b, everyone else +10b", "could leave out"),
        ("richest splits his cash", "only all the cash of all players"),
        ("Lagos +1 corpz to the army", "not in its owner's army"),
        ("Lagos +1 oil or +1 gold", "^cannot play 'or': a card offers no choice$"),
        ("Lagos +1 🔵/🔴", "no choice"),
        ("Lagos -5 Mio.", "counted in b"),
        ("2. Reichster -5b", "by cash"),
        ("Lagos recieves 5b", "^cannot read 'recieves' after 'Lagos'; did you mean 'receives'"),
        ("the player with the fewest cities +5b", "^cannot pick players by"),
        ("Europe and Eurasia and Africa +1 oil +1 gold +5b", "8 steps"),
        ("Lagos " * 600 + "+5b", "8 steps"),
    ],
    ids=lambda text: text[:40],
)
def test_a_refusal_names_what_failed(read, typed, cause):
    with pytest.raises(ValueError, match=cause):
        read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "the tallest +5b",
        "everyone who owns a dog -5b",
        "+1 leader for all vegans",
        "all podcasters -5b",
        "Alle Brillenträger +1 Corpz",
        "Wer zuletzt geflogen ist, zahlt 5 Mrd.",
    ],
)
def test_a_personal_trait_points_to_group_a(read, typed):
    with pytest.raises(ValueError, match="group A"):
        read(typed)


def test_names_on_other_boards(read):
    assert read("Frankfurt am Main +5b", Paris="Frankfurt") == "Frankfurt +5b"
    assert read("Cairo +5b", Cairo="Kairo") == "Kairo +5b"
    assert read("York +5b", Paris="York") == "York +5b"
    with pytest.raises(ValueError, match="'Rio de Janeiro' or 'Rio Grande'"):
        read("Rio +5b", Paris="Rio Grande")


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("Oil", "Lagos +1 gold and Oil +1 oil", "Lagos +1 gold; Oil +1 oil"),
        ("Sage", "Lagos +1 gold, Sage -1 gold", "Lagos +1 gold; Sage -1 gold"),
        ("Bank", "Lagos pays 5b to the Bank", "Lagos 5b > Bank"),
        ("Me", "me +5b", "Me +5b"),
        ("Lagos and Cairo", "Lagos and Cairo +5b", "Lagos and Cairo +5b"),
        ("🚐 Depot", "Lagos +5b,\n🚐 Depot -5b", "Lagos +5b; 🚐 Depot -5b"),
    ],
)
def test_a_name_on_the_board_comes_before_a_word(read, name, typed, meant):
    assert read(typed, Paris=name) == meant


def test_every_example_of_an_effect_in_the_docs_loads(read):
    page = (Path(__file__).parents[2] / "docs/reference/news-cards.md").read_text(encoding="utf-8")
    for heading in "## Effects", "## Several steps":
        rows = [x for x in page.split(heading)[1].split("\n## ")[0].splitlines() if x[:3] == "| `"]
        assert rows
        for first, *others in (row.split("`")[1::2] for row in rows):
            if heading == "## Effects":
                assert read(first) == first
                assert all(read(each) for each in others if each != "rules.craps")
            else:
                assert read(first) == others[0]
