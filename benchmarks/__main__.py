"""Time cpmodel beside its peers on seeded boards, check that they agree, and write tables and a plot."""

import argparse
import platform
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import commands, ladder, tuning
from cpmodel.parallel.workers import core_count


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--output", type=Path, default="build/benchmarks", help="default: %(default)s")
    parser.add_argument("--quick", action="store_true", help="a few boards, only to see that it runs")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)
    clue_counts, boards, time_limit = ((28, 40), 1, 0.5) if args.quick else (range(41), 3, 1.0)
    scale, runs = (0.002, 1) if args.quick else (1, 5)
    try:
        timings = ladder.measure(clue_counts, boards, time_limit, args.seed)
        worth = tuning.table(1 if args.quick else 60, time_limit, args.seed)
        with TemporaryDirectory() as folder:
            races = commands.table(Path(folder), scale, runs, args.seed)
    except ladder.Disagreement as error:
        sys.exit(f"the solvers disagree: {error}")
    ladder.plot(timings, time_limit, str(args.output / "benchmark.png"))
    versions = ", ".join(f"{name} {version(name)}" for name in ("cpmodel", "ortools", "scipy"))
    machine = (
        f"{platform.system()} {platform.machine()}, {core_count()} cores, Python {platform.python_version()}"
    )
    tables = [ladder.table(timings, 6), races, worth, ladder.table(timings, 1)]
    text = "\n\n".join([f"{machine}, {versions}", *tables])
    (args.output / "benchmark.md").write_text(text + "\n", encoding="utf-8")
    print(f"wrote benchmark.md and benchmark.png in {args.output}")


if __name__ == "__main__":
    main()
