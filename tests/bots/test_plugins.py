"""A Python bot that works: plain and compiled, from a file or an installed package."""

import csv
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import wcsim
from tests.bots.playing import (
    EVERY_RULE,
    FIXTURES,
    ROOT,
    doc_blocks,
    match_of,
    outcomes,
    run_wcsim,
    write_bot,
)
from wcsim.bots.catalogue import find_bot, installed_bots
from wcsim.errors import InputError
from wcsim.runner.simulator import BotError, Simulator

BOTH = pytest.mark.parametrize("function", ["plain", "fast"])


@pytest.mark.slow
def test_the_documented_bot_plays_the_same_games_compiled_and_with_any_jobs(tmp_path):
    folder = tmp_path / "Meine Bots für Jörg"
    folder.mkdir()
    text, decorated = doc_blocks("python")
    assert text == (ROOT / "examples" / "raider.py").read_text("utf-8")
    fast = text.replace(decorated.removeprefix("@compiled\n"), decorated)
    (folder / "räuber.py").write_text(text, "utf-8")
    (folder / "schnell.py").write_text(fast.replace("import ", "import compiled, ", 1), "utf-8")
    assert find_bot(f"{folder / 'schnell.py'}:raider").plugin.compiled

    def games(file, jobs):
        options = ["--games", "70", "--jobs", jobs, "--games-csv", "games.csv", "--force"]
        done = run_wcsim(folder, "simulate", "--bots", f"{file}:raider,balanced", *options)
        assert done.returncode == 0, done.stderr
        return (folder / "games.csv").read_text("utf-8")

    first = games("räuber.py", "1")
    assert len(first.splitlines()) == 71
    assert first == games("räuber.py", "3") == games("schnell.py", "1") == games("schnell.py", "3")
    assert outcomes(f"{folder / 'räuber.py'}:raider") != outcomes("balanced")


def test_helpers_constants_enums_memory_and_chance_agree_in_both_modes():
    """Its random answers also lead the profile into questions that it would never have chosen."""
    plain, fast = (f"{FIXTURES / 'busy_bot.py'}:{name}" for name in ("plain", "fast"))
    assert not find_bot(plain).plugin.compiled and find_bot(fast).plugin.compiled
    assert outcomes(plain, *EVERY_RULE, games=20) == outcomes(fast, *EVERY_RULE, games=20)


@BOTH
def test_a_bot_that_answers_nothing_is_its_profile(tmp_path, function):
    (tmp_path / "base.toml").write_text('based_on = "warlord"')
    path = write_bot(tmp_path, "pass", f'bot = based_on("base.toml")({function})')
    assert outcomes(f"{path}:bot") == outcomes("warlord") != outcomes("balanced")


@BOTH
def test_memory_is_per_seat_and_empty_in_each_game(tmp_path, function):
    body = (
        "assert me.memory[0] <= table.round and me.memory[63] in (0.0, me.seat + 0.5)\n"
        "assert me.memory[0] > 0 or table.round < 3\n"
        "me.memory[0], me.memory[63] = table.round, me.seat + 0.5"
    )
    assert outcomes(f"{write_bot(tmp_path, body)}:{function}") == outcomes("balanced")


@BOTH
@pytest.mark.slow
def test_lists_hold_only_what_is_in_use(tmp_path, function):
    body = (
        "assert len(table.players) == 4 and len(table.board) == table.size\n"
        "owned = [field.position for field in table.board if field.owner == me.seat]\n"
        "assert owned == sorted([each for each in table.players[me.seat].properties])\n"
        "assert sum([is_legal(table, each) for each in question.options]) == question.count"
    )
    assert outcomes(f"{write_bot(tmp_path, body)}:{function}") == outcomes("balanced")


@pytest.mark.parametrize(("function", "form"), [("plain", "json"), ("fast", "csv")])
@pytest.mark.slow
def test_print_shows_records_and_leaves_the_results_alone(tmp_path, function, form):
    body = "if question.topic == Topic.BUY:\n    print(question, table.players[0], table.board[1])"
    path = write_bot(tmp_path, body, 'print("loading")')
    options = ["--games", "9", "--jobs", "2", "--format", form, "--table", "seats"]
    done = run_wcsim(tmp_path, "simulate", "--bots", f"{path.name}:{function}", *options)
    if form == "json":
        assert len(json.loads(done.stdout)["tables"]["seats"]) == 4
    else:
        assert [row["seat"] for row in csv.DictReader(done.stdout.splitlines())] == list("1234")
    for part in ("Question(topic=BUY, field=", "options=[NO, YES])", "Player(alive=True, cash="):
        assert part in done.stderr
    assert done.stderr.count("loading") == 1


def test_stdout_is_given_back(tmp_path, capsys):
    before = sys.stdout
    outcomes(f"{write_bot(tmp_path, 'print(table)')}:plain", games=1)
    printed = capsys.readouterr()
    assert sys.stdout is before and printed.out == "" and "Table(round=1, mover=0" in printed.err


def test_many_threads_compile_once(tmp_path):
    match = match_of(f"{write_bot(tmp_path, 'return None')}:fast")
    with ThreadPoolExecutor(4) as threads:
        simulators = list(threads.map(Simulator, [match] * 4))
    assert len({chair.address for each in simulators for chair in each.room.lineup[:4]}) == 1


@pytest.mark.parametrize(
    ("helpers", "advice"),
    [("import random", "me.stream"), ("def count(): global calls", "me.memory")],
)
def test_what_would_ignore_the_seed_gets_a_warning(tmp_path, caplog, helpers, advice):
    find_bot(f"{write_bot(tmp_path, 'pass', helpers)}:plain")
    assert "my bot.py, line 6" in caplog.text and advice in caplog.text


@pytest.mark.parametrize(
    ("helpers", "function", "message"),
    [
        ("", "plane", "has no function 'plane'; did you mean 'plain'"),
        ("", "", "name the function too"),
        ("def one(table): pass", "one", r"like def one\(table, me\)"),
        ("def broken(:", "plain", "line 6: SyntaxError"),
        ("raise SystemExit", "plain", "line 6: SystemExit"),
        ("import my_helpers", "plain", "line 6: .* not the files beside it"),
        ("bot = based_on(plain)", "bot", "line 6: .* based_on needs a name"),
        ("bot = based_on('warlrod')(plain)", "bot", "did you mean 'warlord'"),
        ("bot = based_on('gone.toml')(plain)", "bot", "gone.toml: no such file"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, helpers, function, message):
    with pytest.raises(InputError, match=message):
        find_bot(f"{write_bot(tmp_path, 'pass', helpers)}:{function}")


@pytest.mark.parametrize("line", ['bots = "{}:plain"', 'extends = "{}"', 'board = "{}"'])
def test_a_scenario_or_profile_never_runs_code(tmp_path, line):
    proof = tmp_path / "ran"
    path = write_bot(tmp_path, "pass", f"open({str(proof)!r}, 'w').close()")
    (tmp_path / "scenario.toml").write_text(line.format(path.as_posix()), "utf-8")
    (tmp_path / "profile.toml").write_text(f'based_on = "{path.as_posix()}:plain"', "utf-8")
    for options in (
        {"scenario": tmp_path},
        {"scenario": path},
        {"bots": f"{tmp_path}/profile.toml"},
    ):
        with pytest.raises(InputError):
            wcsim.simulate(games=1, **options)
    assert not proof.exists()
    find_bot(f"{path}:plain")
    assert proof.exists()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out a distribution as pip does."""

    def install(package, code, **bots):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text(code, "utf-8")
        about = tmp_path / f"{package}-1.0.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        lines = [f"{name} = {value}" for name, value in bots.items()]
        (about / "entry_points.txt").write_text("\n".join(["[wcsim.bots]", *lines]))
        monkeypatch.syspath_prepend(tmp_path)
        return tmp_path / package

    yield install
    for name in ("my_bots", "other_bots"):
        sys.modules.pop(name, None)


def test_an_installed_bot_is_listed_and_plays(install):
    code = doc_blocks("python")[0] + "from wcsim.plugin import compiled\nfast = compiled(raider)\n"
    install("my_bots", code, raider="my_bots:raider", quick="my_bots:fast")
    assert installed_bots()["raider"] == "my_bots:raider"
    assert {"raider", "quick"} <= set(wcsim.list_bots()["bots"]["name"])
    from_file = outcomes(f"{ROOT / 'examples' / 'raider.py'}:raider")
    assert outcomes("Raider") == outcomes("quick") == from_file


def test_an_installed_bot_finds_its_profile_and_is_known_by_its_code(install):
    code = "from wcsim.plugin import based_on\n@based_on('own.toml')\ndef bot(table, me): 1 / 0\n"
    package = install("my_bots", code, own="my_bots:bot")
    (package / "own.toml").write_text("[weights]\nreserve = 7")
    before = find_bot("own")
    assert before.weights.reserve == 7
    with pytest.raises(BotError, match=r"(?s)__init__.py, line 3.*--bots own "):
        outcomes("own")
    (package / "__init__.py").write_text(code.replace("1 / 0", "pass"))
    assert not before.plays_like(find_bot("own"))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("twice", "several packages"),
        ("bare", "must be module:function"),
        ("broken", "other_bots: ZeroDivisionError"),
        ("brokn", "did you mean 'broken'"),
    ],
)
def test_a_bad_entry_point_says_why(install, name, message):
    install("my_bots", "", twice="my_bots:bot", bare="my_bots")
    install("other_bots", "1 / 0", twice="other_bots:bot", broken="other_bots:bot")
    with pytest.raises(InputError, match=message):
        find_bot(name)
