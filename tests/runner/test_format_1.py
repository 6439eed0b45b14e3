"""Users keep their runs, so a run of format 1 must always open, with the same figures.

If this fails after a change to the tallies, the scenario model or the bots' weights, raise
RUN_FORMAT and teach `load_run` the old format. Do not replace the file, which was made by

    wcsim simulate standard --games 100 --bots balanced,warlord,random --seed 7 --out format-1.run
"""

from pathlib import Path

import pytest

import wcsim

RUN = Path(__file__).parent / "fixtures" / "format-1.run"


def test_a_run_of_format_1_opens_with_its_figures():
    shown = wcsim.show(RUN)
    about = [shown.meta[key] for key in ("scenario", "seed", "games", "turns", "partial")]
    assert about == ["standard", 7, 100, 12881, False]
    assert shown["outcomes"]["games"].tolist() == [100, 0, 0, 0]
    assert shown["seats"]["win_rate"].tolist() == pytest.approx([0.28, 0.39, 0.33])
    assert shown["bots"]["bot"].tolist() == ["balanced", "warlord", "random"]
    assert shown["bots"]["win_rate"].tolist() == pytest.approx([0.5, 0.49, 0.01])
    metrics = shown["metrics"].set_index("metric")["value"]
    assert (metrics["median_rounds"], metrics["mean_rounds"]) == pytest.approx((48, 55))
    lagos = shown["properties"].set_index("name").loc["Lagos"]
    assert (lagos["price"], lagos["landings"], lagos["fees"]) == pytest.approx((180, 3.54, 214.4))
    assert shown["portfolio"]["mean"].iloc[0] == pytest.approx(2116.4333)
