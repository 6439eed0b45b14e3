"""docs/reference/own-bots.md against the engine."""

import re
from collections import defaultdict

import wcsim.plugin
from tests.bots.playing import EVERY_RULE, ROOT, match_of, write_bot
from wcsim.bots.plugins.documented import DOCUMENTED
from wcsim.bots.plugins.loading import load_function
from wcsim.bots.plugins.views import view_of
from wcsim.engine.state.choices import NONE, Topic
from wcsim.engine.state.game import Mind
from wcsim.runner.simulator import Simulator

TEXT = (ROOT / "docs/reference/own-bots.md").read_text("utf-8")
QUESTIONS, FIELDS = re.split(r"\n## \w+\n", TEXT)[1:3]


def rows(text):
    lines = [line for line in text.splitlines() if line.startswith("| `")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_every_topic_is_documented_once():
    assert sorted(row[0].strip("`") for row in rows(QUESTIONS)) == sorted(Topic.__members__)


def test_the_documented_fields_are_the_listed_ones_and_exist():
    table = next(Simulator(match := match_of("balanced")).turns(1)).table
    scope = {"table": view_of(table), "me": view_of(Mind()), "seat": match.players - 1}
    documented = {}
    for section in FIELDS.split("### ")[1:]:
        record = eval(section.split("`")[1], scope | {"position": 1})
        names = [name for row in rows(section) for name in re.findall(r"`(\w+)`", row[0])]
        assert all(hasattr(record, name) for name in names)
        documented[type(record).__name__] = sorted(names)
    assert documented == {record: sorted(names) for record, names in DOCUMENTED.items()}


def test_the_documented_names_are_those_on_offer():
    missing = [name for name in wcsim.plugin.__all__ if not re.search(rf"\b{name}\b", TEXT)]
    assert missing == ["Mind", "Table"]  # for type annotations
    for names, member in re.findall(r"\b([A-Z][a-z]+)\.([A-Z_]+)\b", TEXT):
        assert member in getattr(wcsim.plugin, names).__members__


def test_real_questions_are_as_documented(tmp_path):
    body = (
        "SEEN.append((question.topic, question.field, question.amount, repr(question.options)))\n"
        "if happens(me.stream, 0.3):\n"
        "    return option(table, below(me.stream, question.count))"
    )
    match = match_of(
        f"{write_bot(tmp_path, body, 'SEEN = []')}:plain", *EVERY_RULE, "house.auction=yes"
    )
    Simulator(match).play(range(1, 41))
    seen = defaultdict(list)
    for topic, *rest in load_function(match.bots[0].plugin).__globals__["SEEN"]:
        seen[f"`{topic.name}`"].append(rest)
    assert len(seen) >= len(Topic) - 5
    for topic, _, field_text, amount_text, answers_text in rows(QUESTIONS):
        for field, amount, options in seen[topic]:
            assert (field == NONE) == (not field_text) or "ARMY" in field_text, topic
            assert amount == 0 or amount_text, topic
            for name in re.findall(r"[A-Z][\w.]+", options):
                assert f"`{name}`" in answers_text or name.startswith("Stoxx."), (topic, name)
