"""The one-page form that is filled in at the table, and copied into the log afterwards."""

from typing import Any

from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.limits import MAX_PLAYERS
from wcsim.studies.playtests.columns import LOG, Noted

# The boxes of each line, by their columns in the log.
_LINES = {
    "before": (("version",), ("date", "players", "start")),
    "during": ((Noted.ROUNDS,), (Noted.WARS,), (Noted.FIRST_OUT_ROUND, Noted.FIRST_OUT_AFTER)),
    "after": (("end", Noted.MINUTES, "broken_off"), (Noted.WINNER_SEAT, Noted.UNSOLD_CITIES)),
}
_COLUMNS = {column.name: column for column in LOG.columns}
_TALLIES = (Noted.ROUNDS, Noted.WARS)


def form_view(say: Writer, version: str, fingerprint: str) -> dict[str, Any]:
    """Without a `version`, its box stays empty."""

    def box(name: str) -> dict[str, Any]:
        column, english = _COLUMNS[name], name.replace("_", " ").capitalize()
        label = say.translated(f"log.{name}", english)
        return {
            "label": label,
            # An empty log has the English heads.
            "column": "" if label == english else column.name,
            "hint": say(f"form.hint.{'unsaved' if name == 'version' and not version else name}"),
            "filled": version if name == "version" else "",
            "choices": [say(f"form.{choice}") for choice in column.choices],
            "total": say("form.total") if name in _TALLIES else "",
        }

    return {
        "lang": say.language.code,
        "title": say("form.title"),
        "parts": [
            {"title": say(f"form.{part}"), "lines": [[box(x) for x in line] for line in lines]}
            for part, lines in _LINES.items()
        ],
        "scores": box(Noted.SCORES)
        | {
            "seats": [say("form.seat", seat=n + 1) for n in range(MAX_PLAYERS)],
            "rows": [say("form.name"), say("form.score")],
        },
        "notes": box("note"),
        "footer": say("form.footer", fingerprint=fingerprint),
    }
