"""What wcsim makes of the files that a release wrote.

To pin a release, put its files in a folder here and, with that release installed, run
`python tests/release/values.py FOLDER`. The values of an earlier release are never renewed.
"""

import hashlib
import json
import sys
from contextlib import chdir
from pathlib import Path

import wcsim
from wcsim.bots.catalogue import find_bot
from wcsim.bots.learning.stored import decoded, encoded
from wcsim.workbench.folder import Folder

# A run's counts. Its intervals, verdicts and modelled figures are a method's, which may improve.
COUNTED = {
    "outcomes": "ending games",
    "seats": "seat win_rate games",
    "bots": "bot win_rate seats games",
    "length": "round ended",
    "eliminations": "elimination games",
    "border": "border dice placed action cards rolls count",
    "combat": "army garrison cards wars",
    "attacks": "dice kills attacks",
    "influence": "arrival owned visits",
    "conversions": "count_of total",
    "properties": "name offers",
    "landings": "position name count",
    "bank": "flow from_bank to_bank",
}
# Means and shares of whole games, which between them need the tallies of every format.
PLAIN_METRICS = ["mean_rounds", "finished_share", "wars_per_game", "long_wait_share"]
PLAIN_METRICS += ["cities_unbought"]


def columns_in(table):
    return {key: json.loads(table[key].to_json(orient="values")) for key in table}


def columns_of(result, *names):
    return {name: columns_in(result[name]) for name in names or result.tables}


def picked(result, **columns):
    return {name: columns_in(result[name][each.split()]) for name, each in columns.items()}


def meta_of(result, keys):
    return {"meta": {key: result.meta[key] for key in keys.split()}}


def scenario(source):
    result = wcsim.check(source)
    values = columns_of(result, "board", "news", "settings", "targets")
    del values["settings"]["meaning"]
    return values | meta_of(result, "fingerprint stand_in")


def saved_run(file):
    result = wcsim.show(file)
    return columns_of(result) | {"meta": {k: v for k, v in result.meta.items() if k != "notes"}}


def counts_of_run(file):
    result = wcsim.show(file)
    metrics = result["metrics"].set_index("metric").loc[PLAIN_METRICS, ["value"]].reset_index()
    return (
        picked(result, **COUNTED, house_rules="number count")
        | {"metrics": columns_in(metrics)}
        | meta_of(result, "version scenario fingerprint seed players bots games turns partial")
    )


def profile(scratch):
    """`train` shows the weights that it starts from."""
    result = wcsim.train(out=scratch / "trained.toml", bots="profile.toml", games=60)
    weights = result["weights"].sort_values("weight")
    return {"weights": {key: weights[key].tolist() for key in ("weight", "old")}}


def plug_in(name):
    """Short games without a shipped bot, so that no better bot changes them."""
    result = wcsim.simulate(bots=name, players=3, games=30, set={"rules.round_cap": 7})
    return columns_of(result, "seats", "landings", "bank") | meta_of(result, "turns")


def counts_of_plug_in(name, source):
    """Without a shipped bot, so that only the rules and the plug-in decide the games."""
    result = wcsim.simulate(source, bots=name, players=3, games=10, set={"rules.round_cap": 32})
    shown = {name: COUNTED[name] for name in ("outcomes", "landings", "bank")}
    return picked(result, **shown, house_rules="number count") | meta_of(result, "turns")


def learned_bot(file):
    """It plays, and with every number of its file. How well is left to the heuristic beneath it."""
    played = wcsim.simulate("text", bots=[file, "balanced"], players=2, games=2)
    bot = find_bot(file)
    arrays = encoded(decoded(bot.learned), bot.learned.fields)
    return meta_of(played, "bots games") | {
        "arrays": {name: hashlib.sha256(x.encode()).hexdigest()[:8] for name, x in arrays.items()},
        "practice": bot.learned.model_dump(exclude={"arrays"}),
        "heuristic": bot.weights.model_dump(),
    }


def pinned_version(source):
    (folder,) = Folder.of(source).versions()
    return scenario(folder) | {"version": {"name": wcsim.load(folder).name}}


def log(file):
    result = wcsim.playtests(file, "text", bots="balanced", games=100)
    noted = "minutes rounds wars winner_seat first_out_round unsold_cities scores"
    return picked(result, games=f"row players version broken_off {noted}")


def position(file):
    """What is not left out was read."""
    result = wcsim.portfolio(file, "text", play_on=True, games=10)
    return columns_of(result, "portfolio", "items") | picked(result, left_out="how item")


def ideas(file):
    table = wcsim.ideas("text", file=file, games=2, players=2, bots="balanced")["ideas"]
    own = table.set_index("idea").loc[["Catch-up", "Rich start", "Sudden death"], "set"]
    # By the game that each makes, however its changes are spelt.
    games = {name: wcsim.load("text", set=each.splitlines()) for name, each in own.items()}
    return {"ideas": {name: each.fingerprint for name, each in games.items()}}


EVERY_RELEASE = {
    "text": lambda scratch: scenario("text"),
    "workbook": lambda scratch: scenario("workbook"),
    "extends": lambda scratch: scenario("extends.toml"),
    "profile": profile,
}
# As 62bc634 was pinned, with the figures of its methods.
FIRST_RELEASE = {
    "saved run": lambda scratch: saved_run("saved.run"),
    "plug-in": lambda scratch: plug_in("plugin.py:plain"),
    "compiled plug-in": lambda scratch: plug_in("plugin.py:fast"),
}
LATER_RELEASES = {
    "german": lambda scratch: scenario("german"),
    "pinned version": lambda scratch: pinned_version("text"),
    "run": lambda scratch: counts_of_run("saved.run"),
    "run of learned": lambda scratch: counts_of_run("learned.run"),
    "learned bot": lambda scratch: learned_bot("learned.bot"),
    "house rules": lambda scratch: counts_of_plug_in("plugin.py:plain", "text"),
    "house rules, compiled": lambda scratch: counts_of_plug_in("plugin.py:fast", "text"),
    "log": lambda scratch: log("playtests.csv"),
    "position": lambda scratch: position("position.csv"),
    "ideas": lambda scratch: ideas("ideas.csv"),
}
READERS = EVERY_RELEASE | FIRST_RELEASE | LATER_RELEASES

if __name__ == "__main__":
    from tempfile import TemporaryDirectory

    with chdir(sys.argv[1]), TemporaryDirectory() as scratch:
        readers = EVERY_RELEASE | LATER_RELEASES
        values = {name: read(Path(scratch)) for name, read in readers.items()}
        lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in values.items())
        Path("values.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
