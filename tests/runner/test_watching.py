"""Looking over the bots' shoulders."""

import pytest

from tests.engine.house_rules import HOUSE_SETTINGS
from tests.playing import match
from wcsim.bots.weighing import Basis
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.events import Event
from wcsim.report.language import load_language
from wcsim.report.replay.decisions import UNTOLD, weighing_of
from wcsim.report.replay.sentences import Sentences
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.one_game.watching import watch_game
from wcsim.runner.runner import Runner

TABLES = {
    "styles": lambda: match(
        "rules.craps=true", scenario="advanced", bots="warlord,trader,landlord"
    ),
    "block party": lambda: match("rules.round_cap=30", scenario="block-party", players=3),
    "house rules": lambda: match(*HOUSE_SETTINGS, bots="balanced,random,family"),
    "learned": lambda: match(bots="learned,learned,cautious,family"),
}


@pytest.fixture(scope="module")
def watched():
    matches = {name: Runner().teacher.taught(make()) for name, make in TABLES.items()}
    return {name: (each, *watch_game(each, 3)) for name, each in matches.items()}


def decisions(watched, name):
    return [each for step in watched[name][2] for each in step.decisions]


@pytest.mark.parametrize("name", TABLES)
def test_watching_changes_no_game(watched, name):
    played, replay, steps = watched[name]
    assert replay.turns == replay_game(played, 3).turns and len(steps) == len(replay.turns) + 1


@pytest.mark.parametrize("name", TABLES)
def test_the_answer_shown_as_best_is_the_one_that_was_played(watched, name):
    own = [x for x in decisions(watched, name) if x.basis in (Basis.WORTH, Basis.LEANING)]
    words = Sentences(watched[name][0].played, load_language())
    assert len(own) > 20 and any(x.basis is Basis.LEANING for x in own) == (name == "learned")
    for decision in own:
        assert decision.scores[decision.answer] == max(decision.scores.values()), decision
        first, *others = weighing_of(decision, words).answers
        assert (first.lag, first.is_played) == ("best", True)
        assert others and not any(x.is_played or x.lag == "best" for x in others)


def test_a_decision_is_followed_by_what_it_decided(watched):
    _, replay, steps = watched["styles"]
    follows = [
        (each.answer, turn.happenings[each.events_before].event)
        for turn, step in zip(replay.turns, steps[1:], strict=True)
        for each in step.decisions
        if each.topic is Topic.BUY
    ]
    assert set(follows) == {(1, Event.BUY), (0, Event.DECLINE)}


def test_no_figures_pass_for_a_bots_own_where_it_has_none(watched):
    _, replay, _ = watched["house rules"]
    seen = {
        (replay.bots[x.seat].name, x.basis, bool(x.scores))
        for x in decisions(watched, "house rules")
    }
    assert seen == {
        *(("balanced", Basis.WORTH, True), ("balanced", Basis.RULE, False)),
        *(("family", Basis.HABIT, True), ("family", Basis.RULE, False)),
        ("random", Basis.LOT, False),
    }


def test_lookahead_plays_as_ever_and_does_not_pass_off_the_heuristics_figures():
    searching = match("rules.round_cap=3", bots="lookahead,balanced")
    replay, steps = watch_game(searching, 1)
    buying = {(x.seat, x.basis) for step in steps for x in step.decisions if x.topic is Topic.BUY}
    assert buying == {(0, Basis.ROLLOUTS), (1, Basis.WORTH)}
    assert replay.turns == replay_game(searching, 1).turns


def test_a_slip_is_called_a_slip(tmp_path):
    (tmp_path / "casual.toml").write_text("[weights]\nmistakes = 0.5\n")
    casual = match("rules.round_cap=6", bots=str(tmp_path / "casual.toml"))
    words = Sentences(casual.played, load_language())
    scored = [x for step in watch_game(casual, 1)[1] for x in step.decisions if x.scores]
    told = [weighing_of(each, words) for each in scored]
    assert {("slip" in x.basis, x.answers[0].is_played) for x in told} == {
        (True, False),
        (False, True),
    }


@pytest.mark.parametrize("code", ["en", "de"])
def test_every_question_and_answer_has_words(watched, code):
    language = load_language(code)
    assert {x for x in Topic if f"asked.{x.word}" not in language.wording} == set(UNTOLD)
    for name, (played, _, _) in watched.items():
        words = Sentences(played.played, language)
        for decision in (x for x in decisions(watched, name) if x.topic not in UNTOLD):
            answers = weighing_of(decision, words).answers
            assert len({x.words for x in answers}) == len(answers) > 0
            assert sum(x.is_played for x in answers) == 1
