import math
from string import Formatter

import pytest

from wcsim.errors import InputError
from wcsim.report.language import Language, load_language
from wcsim.report.prose import Term, phrase

EN, DE = load_language("en"), load_language("de")


def test_the_catalogues_have_the_same_keys_and_placeholders():
    def placeholders(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name}
            for key, text in language.wording.items()
            # English needs no entry for text that is English already.
            if not key.startswith(("word.", "translated."))
        }

    assert placeholders(EN) == placeholders(DE)


def test_each_language_has_its_separators():
    assert (EN.number(1234.5, 1), DE.number(1234.5, 1)) == ("1,234.5", "1.234,5")
    assert (EN.percent(0.251), DE.percent(0.251)) == ("25.1%", "25,1\u00a0%")


def test_what_rounds_to_zero_has_no_sign():
    assert [EN.number(x, 1, signed=True) for x in (-0.01, -1, 1)] == ["0.0", "−1.0", "+1.0"]


def test_rounding_makes_no_chance_impossible_or_certain():
    shown = [EN.percent(share) for share in (0, 1e-5, 0.99999, 1)]
    assert shown == ["0.0%", "<0.1%", ">99.9%", "100.0%"]


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ((0.251, 0.245, 0.257), "25.1% (24.5–25.7)"),
        ((0.251, 0.14, 0.39), "25% (14–39)"),
        ((0.2512, 0.2504, 0.252), "25.12% (25.04–25.20)"),
        ((0.001, -0.004, 0.006), "0.1% (−0.4 to 0.6)"),
        ((0.251, math.nan, math.nan), "25.1%"),
        ((math.nan, 0, 1), "–"),
    ],
)
def test_an_estimate_has_the_digits_that_its_interval_supports(numbers, text):
    assert EN.estimate(*numbers, share=True) == text


def test_one_is_singular():
    language = Language("en", {**EN.wording, "n.one": "{count} game", "n.other": "{count} games"})
    assert [language.counted("n", count) for count in (1, 2000)] == ["1 game", "2,000 games"]


def test_a_phrase_keeps_its_terms_and_reads_no_placeholder_in_a_value():
    term = Term("gap", "a difference")
    assert phrase(DE, "number.range", low=term, high="{low}") == (term, " bis ", "{low}")


def test_an_unknown_language_is_bad_input():
    with pytest.raises(InputError, match="en or de"):
        load_language("fr")
