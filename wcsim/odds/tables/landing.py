"""How often each field and each region is landed on."""

from wcsim.message import Message
from wcsim.odds.ordered_moves import long_run_landings, news_left_out
from wcsim.odds.tables.common import move_dice, odds_result, table
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario


def landing_odds(scenario: Scenario) -> Result:
    """The tables `landing` and `regions`."""
    chances = long_run_landings(scenario).tolist()
    fields = len(chances)
    landing = table(
        (
            (field.position, field.kind.word, field.name, chance, chance * fields)
            for field, chance in zip(scenario.board, chances, strict=True)
        ),
        ("position", "kind", "name", "probability", "against_even"),
        "odds_landing",
        **move_dice(scenario),
        shares=("probability", "against_even"),
    )
    rows = []
    for region in scenario.regions:
        own = [chances[field.position] for field in scenario.board if field.region == region]
        rows.append((region, len(own), sum(own), sum(own) * fields / len(own)))
    regions = table(
        rows,
        ("region", "cities", "probability", "against_even"),
        "odds_regions",
        shares=("probability", "against_even"),
    )
    notes = [Message("note.odds.long_run")]
    if cards := news_left_out(scenario):
        notes.append(Message("note.odds.news_left_out", titles=", ".join(x.title for x in cards)))
    return odds_result(scenario, {"landing": landing, "regions": regions}, notes)
