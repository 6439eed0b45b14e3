"""News cards as players write them: what loads, what is doubtful, and what is refused."""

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


@pytest.fixture
def read(standard):
    def read(text, **renamed):
        board = [x.model_copy(update={"name": renamed.get(x.name, x.name)}) for x in standard.board]
        steps, doubts = read_card(text, names_on(board))
        return describe_steps(steps, board), " | ".join(doubts)

    return read


@pytest.mark.parametrize(
    ("typed", "meant"), (ICONS | STEPS | TARGETS | SHARES | NAMES | GERMAN).items()
)
def test_what_is_clear_loads_without_a_doubt(read, typed, meant):
    assert read(typed) == (meant, "")


@pytest.mark.parametrize(
    ("typed", "meant", "doubt"),
    [
        ("🎉 +5b", "drawer +5b", "is for the drawer"),
        ("Lagos -5b 🚀", "Lagos -5b", "decoration"),
        ("Lagos -🎲10b", "Lagos -10b", "the icon 🎲 is unknown"),
        ("Lagos +2 💰", "Lagos +2b", "write gold"),
        ("Lagos 💸 Cairo -5b", "Lagos -5b; Cairo -5b", "for a payment, write >"),
        ("Lagos -1 oil, 5b", "Lagos -1 oil; Lagos -5b", "read as a loss"),
        ("Lagos +2 oil and gold", "Lagos +2 oil; Lagos +2 gold", "read as 2 gold"),
        ("-5b > Lagos", "drawer 5b > Lagos", "payment by the drawer"),
        ("you 5b > Lagos and Cairo", "drawer 5b > Lagos; drawer 5b > Cairo", "whole amount"),
        ("+5b for each ocean", "all oceans +5b", "not only the drawer"),
        ("richest -10%", "richest -10% cash", "read as cash"),
        ("Lagos loses its corpz", "Lagos -all corpz", "all of it"),
        ("LA +5b", "Los Angeles +5b", "'LA' is read as 'Los Angeles'"),
        ("lowest roll -5b +1 oil", "lowest roll -5b; lowest roll +1 oil", "rolled anew"),
        ("richest -5b, -1 oil", "richest -5b; richest -1 oil", "found anew"),
        ("Media +5b from all others", "everyone 5b > Media", "including the drawer"),
    ],
)
def test_a_guess_is_never_silent(read, typed, meant, doubt):
    reading, doubts = read(typed)
    assert reading == meant
    assert doubt in doubts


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
        ("Lagos +2 🚀 stoxx", "does not say which"),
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
    assert read("Frankfurt am Main +5b", Paris="Frankfurt") == (
        "Frankfurt +5b",
        "'Frankfurt am Main' is read as 'Frankfurt'",
    )
    assert read("Cairo +5b", Cairo="Kairo") == ("Kairo +5b", "")
    assert read("York +5b", Paris="York") == ("York +5b", "")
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
    assert read(typed, Paris=name) == (meant, "")


def test_every_example_of_an_effect_in_the_docs_loads_without_a_doubt(read):
    page = (Path(__file__).parents[2] / "docs/reference/news-cards.md").read_text(encoding="utf-8")
    for heading in "## Effects", "## Several steps":
        rows = [x for x in page.split(heading)[1].split("\n## ")[0].splitlines() if x[:3] == "| `"]
        assert rows
        for first, *others in (row.split("`")[1::2] for row in rows):
            if heading == "## Effects":
                assert read(first) == (first, "")
                assert not any(read(each)[1] for each in others if each != "rules.craps")
            else:
                assert read(first) == (others[0], "")
