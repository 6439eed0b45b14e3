"""Any valid scenario survives being written and read."""

import tempfile

from hypothesis import HealthCheck, Phase, given, settings

from tests.scenario.strategies import scenarios
from wcsim.scenario.diff import list_changes
from wcsim.scenario.files.formats.csv_file import Dialect
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides, setting_values

SEEDED = settings(
    max_examples=20,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)


def written_and_read(scenario, **form):
    with tempfile.TemporaryDirectory() as folder:
        write_scenario(scenario, folder, **form)
        return load_scenario(folder, warn=lambda _: None)


@SEEDED
@given(scenarios())
def test_toml_and_csv_keep_everything(scenario):
    assert written_and_read(scenario) == scenario
    german = written_and_read(scenario, dialect=Dialect(";", "cp1252", sep_line=True))
    assert german.fingerprint == scenario.fingerprint


@settings(SEEDED, max_examples=10)
@given(scenarios())
def test_a_workbook_keeps_everything(scenario):
    assert written_and_read(scenario, xlsx=True) == scenario


@SEEDED
@given(scenarios())
def test_json_keeps_everything(scenario):
    again = Scenario.model_validate_json(scenario.model_dump_json())
    assert (again, again.fingerprint) == (scenario, scenario.fingerprint)


@SEEDED
@given(scenarios())
def test_canonical_keys_lead_back_to_their_own_values(scenario):
    prices = setting_values(scenario, "properties.all.price")
    assert len(prices) == len(scenario.properties)
    changed = apply_overrides(scenario, [f"{key}={n}" for n, key in enumerate(prices)])
    assert [field.price for field in changed.properties] == list(range(len(prices)))
    assert apply_overrides(changed, [f"{key}={old}" for key, old in prices.items()]) == scenario


@settings(SEEDED, max_examples=10)
@given(scenarios(), scenarios())
def test_changes_are_listed_exactly_when_there_are_some(a, b):
    assert list_changes(a, a) == []
    assert bool(list_changes(a, b)) == ((a.fingerprint, a.targets) != (b.fingerprint, b.targets))
