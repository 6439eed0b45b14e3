"""The one-page form that is filled in at the table, and copied into the log afterwards."""

from typing import Any

from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.limits import MAX_PLAYERS

# The boxes of each line. `version` is filled in already.
_LINES = {
    "before": (("version",), ("players", "start")),
    "during": (("rounds",), ("wars",), ("first_out_minute", "first_out_round")),
    "after": (("end", "minutes", "broken_off"), ("winner", "unsold")),
}
_TALLIES = ("rounds", "wars")


def form_view(say: Writer, version: str, fingerprint: str) -> dict[str, Any]:
    def box(name: str) -> dict[str, Any]:
        return {
            "label": say(f"form.label.{name}"),
            "hint": say(f"form.hint.{name}"),
            "filled": version if name == "version" else "",
            "choices": [say("form.yes"), say("form.no")] if name == "broken_off" else [],
            "total": say("form.total") if name in _TALLIES else "",
        }

    return {
        "lang": say.language.code,
        "title": say("form.title"),
        "parts": [
            {"title": say(f"form.{part}"), "lines": [[box(x) for x in line] for line in lines]}
            for part, lines in _LINES.items()
        ],
        "scores": {
            "label": say("form.label.scores"),
            "hint": say("form.hint.scores"),
            "seats": [say("form.seat", seat=n + 1) for n in range(MAX_PLAYERS)],
            "rows": [say("form.name"), say("form.score")],
        },
        "notes": say("form.notes"),
        "footer": say("form.footer", fingerprint=fingerprint),
    }
