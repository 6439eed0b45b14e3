import sys

import pytest

from wcsim.scenario.text.cells import read_decimal, read_whole, split_list
from wcsim.scenario.text.names import fold, nearest


@pytest.mark.parametrize(
    "text",
    [
        *("1500", "1.500", "1,500", "1 500", "1\u00a0500", "1\u202f500", "1'500", "1500,00"),
        *("1500.0", "1.500,00", "1,500.00", "1.500,-", " 1500 ", "+1500", "1500b", "1.500 B"),
        *("1500 Mrd.", "1.500 mrd", "1500 Milliarden", "1.500,00 €", "1500.000", "1.500E+03"),
    ],
)
def test_ways_to_write_1500(text):
    assert read_whole(text, money=True) == 1500


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1,5", "three digits"),
        ("1.50", "three digits"),
        ("0.500", "three digits"),
        ("1.500,50", "three digits"),
        ("1,500.000,00", "three digits"),
        ("1.5E+03", "lost digits"),
        ("15E+1", "lost digits"),
        ("200 Mio.", "not a whole number"),
        ("200²", "not a whole number"),
        ("01.05.2024", "date"),
        ("01. Mai", "date"),
        ("#WERT!", "spreadsheet error"),
        ("=A1*2", "formula"),
        ("", "empty"),
        ("9" * 5000, "not a whole number"),
        (1.234, "1.234 is not a whole number; round it"),
    ],
)
def test_what_is_no_whole_number_is_refused_with_its_cause(cell, cause):
    with pytest.raises(ValueError, match=cause):
        read_whole(cell, money=True)


def test_only_money_has_a_unit():
    with pytest.raises(ValueError, match="not a whole number"):
        read_whole("3 b")


def test_the_largest_float_is_read_and_a_larger_number_is_refused():
    assert float(read_decimal(repr(-sys.float_info.max))) == -sys.float_info.max
    with pytest.raises(ValueError, match="too large"):
        read_decimal("2e308")


def test_a_fraction_that_could_be_thousands_is_ambiguous():
    assert read_decimal("0,125") == read_decimal("0.125") == 1 / 8
    with pytest.raises(ValueError, match="ambiguous; write 1125"):
        read_decimal("1.125")


@pytest.mark.parametrize(
    "text", ["30;90;1.500", "30, 90, 1,500", "[30,90,1500]", "30 90 1500", "30b / 90b / 1 500b"]
)
def test_ways_to_write_a_list(text):
    assert [read_whole(each, money=True) for each in split_list(text)] == [30, 90, 1500]


@pytest.mark.parametrize("text", ["1,500", "30,90,1,000"])
def test_a_comma_that_could_mean_two_things_in_a_list_is_refused(text):
    with pytest.raises(ValueError, match="semicolon"):
        split_list(text)


def test_spellings_of_one_name():
    assert fold("São Paulo") == fold("sao_paulo") == fold("SAO-PAULO") != fold("San Paulo")
    assert fold("ガ") != fold("カ")


def test_nearest():
    assert nearest("Moskow", ["Mumbai", "Moscow"]) == "Moscow"
    assert nearest("zzz", ["Mumbai", "Moscow"]) is None
