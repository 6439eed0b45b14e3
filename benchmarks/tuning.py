"""The seconds that `tune` takes, and whether it meets its target, side by side with a release.

python -m benchmarks.tuning [REVISION] [--band 60..90] [--seeds 5]
"""

import argparse
import tempfile

from benchmarks.versions import THIS, exported


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("revision", nargs="?", help="a release to measure too")
    parser.add_argument("--band", default="60..90", help="the target for median_minutes")
    parser.add_argument("--seeds", type=int, default=5)
    given = parser.parse_args()
    with exported(given.revision or "HEAD") as other:
        versions = [THIS, other] if given.revision else [THIS]
        for version in versions:
            version.simulate(1)
        for seed in range(1, given.seeds + 1):
            for version in versions:
                with tempfile.TemporaryDirectory() as out:
                    seconds, _, result = version.run(
                        *("tune", "--out", out, "--max-cards", "10", "--bots", "balanced"),
                        *("--set", f"targets.median_minutes={given.band}", "--seed", str(seed)),
                    )
                (row,) = (x for x in result["tables"]["targets"] if x["metric"] == "median_minutes")
                print(
                    f"seed {seed}, {version.name}: {seconds:.0f} s, {result['meta']['games']:,} "
                    f"games, {result['meta']['cards_changed']} cards, {row['target']}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
