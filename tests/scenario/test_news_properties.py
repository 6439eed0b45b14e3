"""Seeded random cards: the grammar reads what was meant, and fails only with a clean error."""

import random

from wcsim.scenario.model.news import Effect, Step, Target, Thing, Who
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.effects import EFFECTS
from wcsim.scenario.text.news.forms import GRAMMAR
from wcsim.scenario.text.news.lookup import meanings
from wcsim.scenario.text.news.parse import parse_steps
from wcsim.scenario.text.news.tags import Tag
from wcsim.scenario.text.news.vocabulary import spellings
from wcsim.scenario.text.problems import causes

TARGETS = {
    Target(who=Who.PROPERTY, name="Rio de Janeiro"): ["Rio", "rio de janeiro", "🇧🇷 Rio"],
    Target(who=Who.PROPERTY, name="Pacific"): ["the Pacific Ocean", "Pazifik"],
    Target(who=Who.PROPERTY, name="Media"): ["MEDIA", "owner of Media", "Media-Besitzer"],
    Target(who=Who.REGION, name="Europe"): ["Europa", "all cities in Europe"],
    Target(who=Who.EVERYONE): ["all playerz", "alle", "each player"],
    Target(who=Who.POOREST): ["der Ärmste", "the poorest player"],
}
THINGS = {
    Thing.MONEY: ["b", " Mrd. Yollos", "b 💵", " 💸"],
    Thing.CORPZ: [" corpz", " 🚐", "✈️", " Truppen"],
    Thing.LEADER: [" sage", "🔵", " Leader-Karten"],
    Thing.OIL: [" Öl", " oil stoxx", " 🛢️"],
}
LOSSES, GAINS = ["-", "– ", "➖", "loses ", "verliert "], ["+", "+ ", "gets ", "erhält "]
JOINTS = [" ", ", ", " and ", " und ", "; ", "\n", ". ", " 🔥 ", " | "]


def typed_step(chance):
    """Some text, and the steps that it means."""
    targets = chance.sample(list(TARGETS), chance.choice([1, 1, 2]))
    thing, size = chance.choice(list(THINGS)), chance.randint(-99, 99)
    effect = chance.choice([Effect.CHANGE] * 3 + [Effect.CHANGE_PERCENT])
    unit = chance.choice(THINGS[thing])
    if effect == Effect.CHANGE_PERCENT:
        unit = "% cash" if thing == Thing.MONEY else f"%{unit}"
    who = chance.choice([" and ", " & ", ", "]).join(chance.choice(TARGETS[x]) for x in targets)
    sign = chance.choice(LOSSES if size < 0 else GAINS)
    text = f"{who}{chance.choice([' ', ': '])}{sign}{abs(size)}{unit}"
    return text, [Step(effect=effect, target=each, thing=thing, amount=size) for each in targets]


def test_any_mix_of_styles_means_what_its_parts_mean(standard):
    for seed in range(80):
        chance, text, steps = random.Random(seed), "", []
        for _ in range(chance.randint(1, 3)):
            words, meant = typed_step(chance)
            text, steps = text + (chance.choice(JOINTS) if text else "") + words, steps + meant
        assert list(parse_steps(text, standard.board)) == steps, text
        assert list(parse_steps(describe_steps(steps, standard.board), standard.board)) == steps


def test_any_row_of_words_reads_back_or_is_refused_cleanly(standard):
    by_tag = {}
    for phrase, tag, _ in spellings():
        by_tag.setdefault(tag, []).append(phrase)
    odd = [*'🔵🚐💵🦄\n\0\u200d\ufe0f\u202e"(#/,²', "🇫🇷", "2️⃣", "1.5", "35", "Rio", "Asia", "xyz"]
    loaded = 0
    for seed in range(250):
        chance = random.Random(seed)
        words = typed_step(chance)[0].split(" ")
        for _ in range(chance.randint(1, 3)):
            word = chance.choice(chance.choice([odd, chance.choice(list(by_tag.values()))]))
            at = chance.randrange(len(words) + 1)
            words[at : at + chance.randint(0, 1)] = [word]
        try:
            steps = parse_steps(chance.choice([" ", " ", ""]).join(words), standard.board)
        except ValueError as error:
            assert all(x.isprintable() or "\u200d" in x for x in causes(error)), words
            assert all(10 < len(cause) < 400 for cause in causes(error)), words
        else:
            loaded += 1
            assert parse_steps(describe_steps(steps, standard.board), standard.board) == steps
    assert 10 < loaded < 200


def test_no_spelling_hides_another_of_its_kind():
    assert not [phrase for phrase, tag, value in spellings() if meanings(phrase)[tag] != value]


def test_each_deed_of_the_grammar_has_its_effect():
    assert set(GRAMMAR["deed"][0][0].choices) <= set(EFFECTS) <= set(GRAMMAR)


def test_the_grammar_has_a_use_for_every_kind_of_word():
    used = {x for rows in GRAMMAR.values() for row in rows for item in row for x in item.choices}
    assert {tag for tag in Tag if tag.name not in used} == {Tag.FILLER, Tag.TRAIT, Tag.UNPLAYABLE}
