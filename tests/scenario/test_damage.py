"""Damaged input loads or gives a clean error, never a traceback."""

import random
import zipfile
from contextlib import suppress

import pytest

from wcsim.errors import InputError
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.parse import parse_steps

JUNK = [*"\"',;\t\n\r\0=.-+>#[]{}\\%ß²٣\u202e", "", "9" * 50, "1e999", "nan", '"""', "all", " and "]


def damaged(text, seed):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 0, 1, 3, 30])
        copied = text[chance.randrange(len(text) + 1) :][:20]
        text = text[:start] + chance.choice([*JUNK, copied]) + text[end:]
    return text


def outcomes(attempt, tries):
    """How many attempts were refused. Each refusal must be fit to print."""
    refused = 0
    for seed in range(tries):
        try:
            assert isinstance(attempt(seed), Scenario)
        except InputError as error:
            refused += 1
            assert error.problems
            for problem in error.problems:
                assert problem.place and problem.cause
                assert not set(str(problem)) & set("\0\n\r\u202e")
                assert "pydantic" not in problem.cause
    return refused


@pytest.mark.parametrize("name", ["board.csv", "news.csv", "scenario.toml"])
def test_damaged_files(load, folder, name):
    lines = (folder / name).read_text().splitlines()
    text = "\n".join(line.partition("# ")[0].strip() for line in lines)

    def attempt(seed):
        (folder / name).write_text(damaged(text, seed), "utf-8")
        return load(folder)

    assert outcomes(attempt, 40) > 20


def test_damaged_workbooks(load, twenty, tmp_path):
    with zipfile.ZipFile(write_scenario(twenty, tmp_path, xlsx=True)[0]) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}

    def attempt(seed):
        victim = sorted(parts)[seed % len(parts)]
        with zipfile.ZipFile(tmp_path / "scenario.xlsx", "w") as archive:
            for name, xml in parts.items():
                archive.writestr(name, damaged(xml, seed) if name == victim else xml)
        return load(tmp_path)

    assert outcomes(attempt, 15) > 5


def test_damaged_overrides(standard):
    good = ["cities.moscow.fees=80%", "oceans.fee_2=1.500", "piles.general.3=2", "news.2.count=1"]
    good += ["targets.seat_gap=1%..5%", "fields.1.region=Europe", "rules.victory=portfolio"]

    def attempt(seed):
        return apply_overrides(standard, [damaged(good[seed % len(good)], seed)])

    assert outcomes(attempt, 400) > 200


def test_damaged_news_text_is_refused_or_means_something_definite(standard):
    texts = [describe_steps(card.steps, standard.board) for card in standard.news]
    understood = []
    for seed in range(800):
        with suppress(ValueError):
            understood.append(parse_steps(damaged(texts[seed % len(texts)], seed), standard.board))
    assert 0 < len(understood) < 400
    for steps in understood:
        assert parse_steps(describe_steps(steps, standard.board), standard.board) == steps
