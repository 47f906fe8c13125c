"""Time cpmodel beside its peers on seeded boards, check that they agree, and write tables and a plot."""

import argparse
import platform
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import cpmodel
from benchmarks import commands, ladder, large, listing, ratings, rules, tuning
from benchmarks.common import FULL, QUICK, Disagreement, Effort, compile_c_search
from cpmodel.parallel.workers import core_count


def run(effort: Effort, output: Path, seed: int) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        c_search = compile_c_search(Path(folder))
        timings = ladder.measure(effort, c_search, seed)
        ladder.plot(timings, effort.time_limit, output / "benchmark.png")
        tables = [ladder.table(timings), commands.table(Path(folder), effort, c_search, seed)]
    tables += [module.table(effort, seed) for module in (large, rules, listing, ratings, tuning)]
    machine = (
        f"{platform.system()} {platform.machine()}, {core_count()} cores, Python {platform.python_version()}"
    )
    versions = ", ".join(f"{name} {version(name)}" for name in ("ortools", "numba", "scipy"))
    heading = f"{machine}, cpmodel {cpmodel.__version__}, {versions}"
    (output / "benchmark.md").write_text("\n\n".join([heading, *tables]) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--output", type=Path, default="build/benchmarks", help="default: %(default)s")
    parser.add_argument("--quick", action="store_true", help="fewer boards, in a minute or so")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        run(QUICK if args.quick else FULL, args.output, args.seed)
    except Disagreement as error:
        sys.exit(f"the solvers disagree: {error}")
    print(f"wrote benchmark.md and benchmark.png in {args.output}")


if __name__ == "__main__":
    main()
