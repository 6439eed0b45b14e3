"""What the manual shows and docs/reference/python.md promises to keep, in public_surface.txt.

Each release keeps what its own manual showed, in tests/release. Anything may be added.
`python -m tests.test_public_surface` pins what the manual shows today.
"""

import inspect
import io
import json
import re
from contextlib import chdir, redirect_stdout
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
import typer

import wcsim
from tests.cli.program import call
from tests.release.manual import shown_in
from tests.release.surface import broken, entries
from wcsim import plugin
from wcsim.api.options import PlayOptions
from wcsim.cli import command as cli
from wcsim.cli.main import app
from wcsim.cli.table_names import check_table

PINNED = Path(__file__).with_name("public_surface.txt")
RELEASED = sorted(PINNED.parent.glob("release/*/public_surface.txt"))
PLAYING = [
    "simulate --games 200 --out run.wcsim",
    "replay",
    "batch standard --games 20",
    "compare --set start.cash=1200 --robust --games 6",
    "sweep --vary start.cash=1200,1700 --games 20",
    "sensitivity --metrics mean_rounds --games 2",
    "prices --games 200",
    "explain --games 20",
    "tune --out tuned --games 300",
    "ideas --games 2 --players 2 --bots balanced",
    "tournament --games 5",
    "train --out bot.toml --games 60",
    "mechanics --games 5",
    "playtests log.csv --games 100",
    "report --baseline portfolio --quick --games 40",
    "portfolio table.csv --play-on --games 20",
    "globe --games 10 --depth 1",
    "globe --board",
    "globe --game 1 --depth 1",
]
INSTANT = [
    "show run.wcsim",
    "check",
    "scenarios",
    "bots",
    "portfolio table.csv",
    "cards --baseline standard --set cities.Cairo.price=200",
    *(f"odds {each}" for each in ("border", "combat", "influence", "air", "craps", "landing")),
]


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def run_all(folder):
    outputs = {}
    with chdir(folder), patch.object(cli, "emit", wraps=cli.emit) as emit:
        Path("table.csv").write_text("player,item,amount\nAnna,cash,880\nBen,cash,700\n")
        Path("log.csv").write_text("players,minutes,rounds\n4,95,60\n")
        for line in PLAYING + INSTANT:
            with redirect_stdout(io.StringIO()) as printed:
                assert call(*line.split(), "--format", "json") == 0
            # JSON does not name the columns of an empty table, so the result is kept too.
            result = emit.call_args.args[0]
            outputs[line] = json.loads(printed.getvalue(), parse_constant=refuse), result
    return outputs


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    return run_all(tmp_path_factory.mktemp("surface"))


def form_of(thing):
    if isinstance(thing, type) and issubclass(thing, Enum):
        return ": " + " ".join(thing.__members__)
    if inspect.isfunction(thing) or thing is wcsim.Result:
        parameters = inspect.signature(thing).parameters.values()
        return str(inspect.Signature([x.replace(annotation=x.empty) for x in parameters]))
    return f" = {thing}" if type(thing) is int else ""


def python_lines():
    for module in wcsim, plugin:
        for name in module.__all__:
            yield f"{module.__name__}.{name}{form_of(getattr(module, name))}"
    yield f"**options: {' '.join(PlayOptions.__annotations__)}"


def option_lines(command, name):
    words = [
        word if word.startswith("-") else each.metavar
        for each in command.params
        for word in (*each.opts, *each.secondary_opts)
    ]
    yield " ".join([name, *words])
    for word, each in getattr(command, "commands", {}).items():
        yield from option_lines(each, f"{name} {word}")


def table_lines(outputs):
    """`x±` stands for x, x_low and x_high."""
    for line, (output, result) in outputs.items():
        yield f"[{line}] meta: {' '.join(output['meta'])}"
        for name, table in result.tables.items():
            columns = list(table.columns)
            ends = {x: {f"{x}_low", f"{x}_high"} for x in columns}
            estimates = {x for x in columns if ends[x] <= set(columns)}
            hidden = {end for x in estimates for end in ends[x]}
            shown = [x + "±" * (x in estimates) for x in columns if x not in hidden]
            yield f"  {name}: {' '.join(shown)}"


def surface(outputs):
    options = option_lines(typer.main.get_command(app), "wcsim")
    return [*python_lines(), *options, *table_lines(outputs)]


@pytest.mark.parametrize("file", [PINNED, *RELEASED], ids=lambda x: x.parent.name)
def test_names_signatures_options_tables_and_columns(outputs, file):
    pinned = file.read_text(encoding="utf-8")
    assert len(entries(pinned)) == len(pinned.splitlines())
    assert broken(pinned, "\n".join(surface(outputs))) == []


@pytest.mark.parametrize("line", PLAYING)
def test_json_of_a_command_that_plays(outputs, line):
    output, _ = outputs[line]
    assert list(output) == ["meta", "tables"]
    assert {"version", "scenario", "seed", "games", "turns", "seconds"} <= set(output["meta"])
    for name, rows in output["tables"].items():
        check_table(line.split()[0], name, {"robust": True, "play_on": True})
        assert not any("second" in column for row in rows for column in row)


def test_json_has_null_for_missing_and_unrounded_shares(outputs):
    tables = outputs[PLAYING[0]][0]["tables"]
    assert {row["fees"] for row in tables["properties"] if row["kind"] == "influence"} == {None}
    for row in tables["seats"]:
        assert 0 < row["win_rate_low"] < row["win_rate"] < row["win_rate_high"] < 1
        assert row["win_rate_low"] != round(row["win_rate_low"], 6)
    assert outputs["show run.wcsim"][0]["tables"] == tables


@pytest.mark.parametrize("name", [x for x in wcsim.__all__ if x[0].islower()])
def test_a_function_documents_its_keywords(name):
    function = getattr(wcsim, name)
    parameters = inspect.signature(function).parameters.values()
    keywords = {x.name for x in parameters if x.kind != x.POSITIONAL_OR_KEYWORD}
    assert keywords - {"set"} <= set(re.findall(r"\w+", function.__doc__))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        shown = shown_in(Path(__file__).parents[1], surface(run_all(scratch)))
        PINNED.write_text("\n".join(shown) + "\n", encoding="utf-8")
