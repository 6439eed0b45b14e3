import pytest

import wcsim
from tests.runner.program import printed, run
from wcsim.errors import InputError, result_so_far


def draft(folder, name, cash):
    (folder / name).write_text(f'format = 1\nextends = "standard"\n[start]\ncash = {cash}\n')


def test_a_batch_goes_on_past_a_bad_file_and_fails_at_the_end(here):
    (here / "bad.toml").write_text("[start")
    sources = ("standard", "bad.toml", "missing.toml", "advanced")
    done = run("batch", *sources, "--games", 50, "--format", "json", folder=here)
    rows = printed(done)["tables"]["batch"]
    assert [row["status"] for row in rows] == ["ok", "failed", "failed", "ok"]
    assert [row["games"] for row in rows] == [50, None, None, 50]
    assert done.returncode == 2
    assert "error: bad.toml" in done.stderr and "error: missing.toml" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_batch_of_only_bad_files_still_prints_its_table(here):
    done = run("batch", "missing.toml", folder=here)
    assert done.returncode == 2
    assert "failed" in done.stdout and "Traceback" not in done.stderr


def test_a_row_has_the_figures_of_simulate():
    options = {"games": 200, "seed": 3, "set": {"start.cash": "150%"}}
    row = wcsim.batch("advanced", **options)["batch"].iloc[0]
    metrics = wcsim.simulate("advanced", **options)["metrics"].set_index("metric")
    for end in ("", "_low", "_high"):
        assert row[f"mean_rounds{end}"] == metrics.loc["mean_rounds", f"value{end}"]


def test_the_columns_are_the_same_whatever_failed():
    good, bad = (wcsim.batch([name], games=10) for name in ("standard", "missing"))
    assert list(good["batch"]) == list(bad["batch"])
    assert bad.meta["seed"] == 1


def test_patterns_are_expanded_without_excels_lock_files(here):
    draft(here, "b.toml", 2000)
    draft(here, "a.toml", 3000)
    (here / "~$a.toml").write_text("locked")
    with pytest.warns(UserWarning, match="lock file"):
        table = wcsim.batch(["*.toml"], games=10)["batch"]
    assert table["scenario"].tolist() == ["a.toml", "b.toml"]
    assert table["status"].tolist() == ["ok", "ok"]


def test_a_name_with_brackets_is_that_file_and_no_pattern(here):
    draft(here, "draft[1].toml", 2000)
    draft(here, "draft1.toml", 3000)
    assert wcsim.batch(["draft[1].toml"], games=10)["batch"]["scenario"][0] == "draft[1].toml"


def test_ctrl_c_keeps_the_rows_that_are_complete(watching):
    def look(done):
        if done > 20:
            raise KeyboardInterrupt

    with watching(look), pytest.raises(KeyboardInterrupt) as stop:
        wcsim.batch(["standard", "advanced"], games=20)
    result = result_so_far(stop.value)
    assert result["batch"]["scenario"].tolist() == ["standard"]
    assert result.meta["partial"]
    assert result.notes[-1] == "Partial batch: it stopped after 1 of 2 scenarios."


@pytest.mark.parametrize(
    ("sources", "options", "message"),
    [([], {}, "at least one"), (["standard"], {"bots": "nobody"}, "unknown bot")],
)
def test_what_is_wrong_for_every_scenario_is_refused_at_once(sources, options, message):
    with pytest.raises(InputError, match=message):
        wcsim.batch(sources, **options)
