"""A stored file that is deep, huge or damaged is refused by its name, or read as it was."""

import base64
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import wcsim
from wcsim.bots.catalogue import find_bot
from wcsim.bots.learning.network import Network
from wcsim.bots.learning.stored import encoded, learned_text
from wcsim.native.records import aligned
from wcsim.runner.storing.saved import load_run
from wcsim.scenario.model.limits import MAX_FIELDS

RELEASED = Path(__file__).parent / "release" / "caf0ebe"
START = '{"kind": "wcsim learned bot", "format": 1, '
DEEP = "[" * 4000 + "]" * 4000
BAD_BOTS = {
    "deep.json": f'{START}"weights": {DEEP}}}',
    "deep-keys.json": START + '"a": {' * 50_000,
    "huge.json": f'{START}"weights": "{"x" * 3_000_000}"}}',
    "long-number.json": START.replace("1", "9" * 9000) + '"a": 1}',
    "long-key.json": f'{START}"weights": {{"\\u001b{"k" * 9000}": 1}}}}',
    "list.json": '["wcsim learned bot"]',
    "empty.json": "",
    "zeros.json": "\0" * 500,
    "other.json": '{"name": "something else"}',
    "deep.toml": f"name = {DEEP}",
    "deep-keys.toml": ".".join("a" * 3000) + " = 1",
    "huge.toml": "# remark\n" * 300_000,
    "long-number.toml": f"format = 0x{'f' * 9000}",
    "long-weight.toml": f"[weights]\nreserve = 0x{'f' * 9000}",
    "nan.toml": "[weights]\nreserve = nan",
    "deep.py:bot": f"x = {DEEP}",
    "long-sum.py:bot": "x = " + "1+" * 200_000 + "1",
}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def bot():
    return find_bot(str(RELEASED / "learned.bot"))


def flipped(data, count):
    """Each with one bit changed; half of them in the last tenth, where a zip file has its index."""
    lots = np.random.default_rng(1)
    for least in [0, 9 * len(data) // 10] * (count // 2):
        changed = bytearray(data)
        changed[lots.integers(least, len(data))] ^= 1 << lots.integers(8)
        yield bytes(changed)


@pytest.mark.parametrize("name", BAD_BOTS)
def test_a_bad_bot_is_refused_in_a_line_that_names_it(name):
    file = name.partition(":")[0]
    Path(file).write_text(BAD_BOTS[name])
    with pytest.raises(wcsim.InputError) as refusal:
        wcsim.simulate(bots=name, games=1)
    said = str(refusal.value)
    assert said.startswith(file) and len(said) < 400 and said.isprintable()


def test_no_changed_bit_in_a_learned_bot_changes_its_network(bot):
    for data in flipped(learned_text(bot).encode(), 60):
        Path("a.json").write_bytes(data)
        with suppress(wcsim.InputError):
            assert find_bot("a.json").learned.arrays == bot.learned.arrays


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("players", 40, "bad learned.players"),
        ("scorer.bias", np.full(32, 3e38, "<f4"), "far too large"),
    ],
)
def test_a_learned_bot_without_a_checksum_is_checked_too(key, value, cause):
    content = json.loads((RELEASED / "learned.bot").read_bytes())
    if key in content["learned"]:
        content["learned"][key] = value
    else:
        content["learned"]["arrays"][key] = base64.b64encode(value.tobytes()).decode()
    Path("a.json").write_text(json.dumps(content))
    with pytest.raises(wcsim.InputError, match=cause):
        find_bot("a.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_learned_bot_that_an_editor_saved_anew_is_the_same(bot, encoding):
    text = json.dumps(json.loads(learned_text(bot)), indent=8, sort_keys=True)
    Path("a.json").write_text(text, encoding, newline="\r\n")
    assert find_bot("a.json").plays_like(bot)


def test_the_learned_bot_of_the_largest_board_is_not_too_large(bot):
    arrays = encoded(aligned(Network), MAX_FIELDS)
    large = bot.learned.model_copy(update={"fields": MAX_FIELDS, "arrays": arrays})
    Path("a.json").write_text(learned_text(bot.model_copy(update={"learned": large})))
    assert find_bot("a.json").learned == large


def test_no_changed_bit_in_a_saved_run_changes_its_games():
    whole, refused = load_run(RELEASED / "saved.run"), 0
    for data in flipped((RELEASED / "saved.run").read_bytes(), 30):
        Path("a.run").write_bytes(data)
        try:
            assert load_run(Path("a.run")).all_blocks.tobytes() == whole.all_blocks.tobytes()
        except wcsim.InputError:
            refused += 1
    assert refused >= 10


@pytest.mark.parametrize(
    ("text", "times"), [(f'{{"format": {DEEP}}}', 1), ("[]", 1), (" " * 2**20, 65)], ids=range(3)
)
def test_a_saved_run_with_a_deep_or_huge_header_is_refused(text, times):
    with zipfile.ZipFile("a.run", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("run.json", text * times)
    with pytest.raises(wcsim.InputError, match=r"a\.run: the saved run is damaged"):
        wcsim.show("a.run")


@pytest.mark.parametrize("receipt", [b"\xff\x00" * 50, b"#" * 200_000], ids=["damaged", "huge"])
def test_with_a_bad_receipt_no_file_counts_as_wcsims_own(receipt):
    wcsim.cards(quick=True)
    Path("cards/.wcsim-cards").write_bytes(receipt)
    with pytest.raises(wcsim.InputError, match="was not written by wcsim"):
        wcsim.cards(quick=True)
