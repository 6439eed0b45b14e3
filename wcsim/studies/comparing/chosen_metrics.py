"""The option `metrics`."""

from collections.abc import Sequence

from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.text.names import advice
from wcsim.studies.core.playing import COSTLY


def parse_metrics(names: str | Sequence[str] | None) -> list[Metric]:
    """Without names, all that one run gives."""
    if names is None:
        return [metric for metric in Metric if metric not in COSTLY]
    words = [
        each.strip().lower() for each in (names.split(",") if isinstance(names, str) else names)
    ]
    if not words:
        raise InputError.at(option_name("metrics"), "name at least one metric")
    for word in words:
        if word not in set(Metric):
            raise InputError.at(
                option_name("metrics"), f"unknown metric '{word}'; {advice(word, Metric)}"
            )
    return [Metric(word) for word in dict.fromkeys(words)]
