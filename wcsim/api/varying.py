"""The values that a study tries get the warnings that they would get from the option `set`."""

from collections.abc import Sequence

from wcsim.api.options import FEEDBACK
from wcsim.errors import Problem
from wcsim.option_names import option_name
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import doubts_about
from wcsim.studies.keys import Axis, spelt_out


def warn_of_axes(scenario: Scenario, axes: Sequence[Axis]) -> None:
    for axis in axes:
        values = spelt_out(scenario, axis).values if axis.typed else axis.values
        for cause in doubts_about(scenario, axis.key, values):
            FEEDBACK.get().warn(Problem(f"{option_name('vary')} {axis}", cause))
