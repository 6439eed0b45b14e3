import pytest

from wcsim.scenario.model.news import Effect, Step, Target, Thing, Who
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.parse import parse_steps


def named(name, who=Who.PROPERTY):
    return Target(who=who, name=name)


def change(target, amount, thing=Thing.MONEY, **more):
    target = Target(who=target) if isinstance(target, Who) else target
    return Step(effect=Effect.CHANGE, target=target, amount=amount, thing=thing, **more)


def renamed(board, names):
    return [field.model_copy(update={"name": names.get(field.name, field.name)}) for field in board]


CANONICAL = {
    "Cairo -90b": [change(named("Cairo"), -90)],
    "Mumbai 70b > London": [
        Step(effect="pay", target=named("Mumbai"), to=named("London"), amount=70)
    ],
    "everyone +1 tech": [change(Who.EVERYONE, 1, Thing.TECH)],
    "all oceans +1 general": [change(Who.OCEANS, 1, Thing.GENERAL)],
    "Europe -1 corpz; poorest +2 leader": [
        change(named("Europe", Who.REGION), -1, Thing.CORPZ),
        change(Who.POOREST, 2, Thing.LEADER),
    ],
    "rolled city -1 corpz; otherwise Tehran -1 corpz": [
        change(Who.ROLLED_CITY, -1, Thing.CORPZ),
        change(named("Tehran"), -1, Thing.CORPZ, otherwise=True),
    ],
    "two poorest half cash > richest": [
        Step(effect="pay_half", target=Target(who="two_poorest"), to=Target(who="richest"))
    ],
    "lowest roll goes into crisis": [Step(effect="crisis", target=Target(who="lowest_roll"))],
    "highest roll razes a city": [Step(effect="raze", target=Target(who="highest_roll"))],
    "share all cash": [Step(effect="share_cash")],
    "return all gold": [Step(effect="return_stoxx", thing="gold")],
    "craps": [Step(effect="craps")],
    "nothing": [],
}


@pytest.mark.parametrize("text", CANONICAL)
def test_text_and_steps_both_ways(standard, text):
    assert list(parse_steps(text, standard.board)) == CANONICAL[text]
    assert describe_steps(CANONICAL[text], standard.board) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("CAIRO: –1.500 Mrd.", "Cairo -1500b"),
        ("new_york-90 b.", "New York -90b"),
        ("Mumbai pays 70b to London", "Mumbai 70b > London"),
        ("Mumbai 70 b -> the richest", "Mumbai 70b > richest"),
        ("Moscow +1 General card", "Moscow +1 general"),
        ("Astana -1 Corpz and +60b", "Astana -1 corpz; Astana +60b"),
        ("New York -1,500b, Mexico City -1 Corpz;", "New York -1500b; Mexico City -1 corpz"),
        ("+100b", "drawer +100b"),
        ("alle +1 Öl", "everyone +1 oil"),
        ("the two poorest give half their cash to the richest", "two poorest half cash > richest"),
        (
            "rolled city +1 bio; otherwise Lagos +1 bio and Cairo +1 bio; you +10b",
            "rolled city +1 bio; otherwise Lagos +1 bio; otherwise Cairo +1 bio; drawer +10b",
        ),
    ],
)
def test_other_ways_to_type_a_card(standard, typed, meant):
    assert describe_steps(parse_steps(typed, standard.board), standard.board) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Cario -90b", "did you mean 'Cairo'"),
        ("Mumbai 70b > Londn", "did you mean 'London'"),
        ("Cairo +1 teck", "did you mean 'tech'"),
        ("Cairo -90", "does not say of what"),
        ("Cairo 90b", "gain or a loss"),
        ("everyone swaps seats", "^cannot read 'swaps' after 'everyone'$"),
        ("Cairo -90b if it rains", "cannot play"),
        ("Cairo -1,5b", "not a whole number"),
        ("Cairo -90b; +1 corpz", "needs a target"),
        ("Cairo 10b > Europe", "can be paid"),
        ("Cairo goes into crisis", "for players"),
        ("; ".join(["craps"] * 9), "8 steps"),
        ("", "write 'nothing'"),
    ],
)
def test_what_cannot_be_played_says_why(standard, text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_steps(text, standard.board)


@pytest.mark.parametrize(
    ("name", "written"),
    [("Europe", 'property "Europe" +10b'), ("Drawer", 'property "Drawer" +10b')],
)
def test_a_name_with_two_meanings_must_say_which(standard, name, written):
    board = renamed(standard.board, {"Cairo": name})
    with pytest.raises(ValueError, match="ambiguous"):
        parse_steps(f"{name} +10b", board)
    assert parse_steps(written, board) == (change(named(name), 10),)
    assert describe_steps([change(named(name), 10)], board) == written


def test_names_may_hold_the_grammars_own_signs(standard):
    board = renamed(standard.board, {"Cairo": "Zone", "Lagos": "Zone 1", "Paris": "a; b > c"})
    assert parse_steps("Zone -1 corpz; Zone 1 -1b; a; b > c +1b", board) == (
        change(named("Zone"), -1, Thing.CORPZ),
        change(named("Zone 1"), -1),
        change(named("a; b > c"), 1),
    )


def test_standard_cards_that_do_not_fit_are_left_out_with_a_warning(load, save, rows):
    rows[2][2], rows[3][2] = "Cairo", "Rio"
    titles = [card.title for card in load(save(rows)).news]
    assert "Repair bill" in titles
    assert "Volunteers" not in titles
    assert "Volunteers ('Rio de Janeiro' is not on the board" in load.warnings


def test_a_card_that_the_designer_edited_is_never_left_out(load, folder):
    news = folder / "news.csv"
    news.write_text(news.read_text().replace("Cairo -90b", "Cario -90b"))
    assert "news.csv, row 9, column B (effect): 'Cario'" in load.errors(folder)
