"""How often each field and each region is landed on."""

from wcsim.odds.landing import landing_chances
from wcsim.odds.tables.common import odds_result, table
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario

AGAINST_EVEN = (
    "Against even: 100% is what it would get if every field were landed on equally often."
)
LONG_RUN_NOTE = (
    "Rolled moves in the long run. The start on field 0, the buying round, Leader cards, cruises, "
    "vacation jumps and News are left out. Crisis counts as landed on; the jump from there "
    "does not."
)


def landing_odds(scenario: Scenario) -> Result:
    """The tables `landing` and `regions`."""
    chances = landing_chances(scenario).tolist()
    fields = len(chances)
    landing = table(
        (
            (field.position, field.kind.word, field.name, chance, chance * fields)
            for field, chance in zip(scenario.board, chances, strict=True)
        ),
        ("position", "kind", "name", "probability", "against_even"),
        f"Where a rolled move lands (d{scenario.rules.move_die})",
        shares=("probability", "against_even"),
        caption=AGAINST_EVEN,
    )
    rows = []
    for region in scenario.regions:
        own = [chances[field.position] for field in scenario.board if field.region == region]
        rows.append((region, len(own), sum(own), sum(own) * fields / len(own)))
    regions = table(
        rows,
        ("region", "cities", "probability", "against_even"),
        "The same by region",
        shares=("probability", "against_even"),
    )
    return odds_result(scenario, {"landing": landing, "regions": regions}, [LONG_RUN_NOTE])
