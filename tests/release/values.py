"""What wcsim makes of the files that a release wrote. Only public functions are used.

To pin a release, put its files in a folder here and, with that release installed, run
`python tests/release/values.py FOLDER`. The values of an earlier release are never renewed.
"""

import json
import sys
from contextlib import chdir
from pathlib import Path

import wcsim


def columns_of(result, *names):
    tables = {name: result[name] for name in names or result.tables}
    return {
        name: {key: json.loads(table[key].to_json(orient="values")) for key in table}
        for name, table in tables.items()
    }


def scenario(source):
    result = wcsim.check(source)
    values = columns_of(result, "board", "news", "settings", "targets")
    del values["settings"]["meaning"]
    return values | {"meta": {key: result.meta[key] for key in ("fingerprint", "stand_in")}}


def saved_run(file):
    result = wcsim.show(file)
    return columns_of(result) | {"meta": {k: v for k, v in result.meta.items() if k != "notes"}}


def profile(scratch):
    """`train` shows the weights that it starts from."""
    result = wcsim.train(out=scratch / "trained.toml", bots="profile.toml", games=60)
    weights = result["weights"].sort_values("weight")
    return {"weights": {key: weights[key].tolist() for key in ("weight", "old")}}


def plug_in(name):
    """Short games without a shipped bot, so that no better bot changes them."""
    result = wcsim.simulate(bots=name, players=3, games=30, set={"rules.round_cap": 7})
    values = columns_of(result, "seats", "landings", "bank")
    return values | {"meta": {"turns": result.meta["turns"]}}


READERS = {
    "text": lambda scratch: scenario("text"),
    "workbook": lambda scratch: scenario("workbook"),
    "extends": lambda scratch: scenario("extends.toml"),
    "saved run": lambda scratch: saved_run("saved.run"),
    "profile": profile,
    "plug-in": lambda scratch: plug_in("plugin.py:plain"),
    "compiled plug-in": lambda scratch: plug_in("plugin.py:fast"),
}

if __name__ == "__main__":
    from tempfile import TemporaryDirectory

    with chdir(sys.argv[1]), TemporaryDirectory() as scratch:
        values = {name: read(Path(scratch)) for name, read in READERS.items()}
        lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in values.items())
        Path("values.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
