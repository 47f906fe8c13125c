"""Time cpmodel beside its peers on seeded boards, check that they agree, and write tables and a plot."""

import argparse
import platform
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import cpmodel
from benchmarks import commands, large, listing, proofs, ratings, rules, tuning, values, variants
from benchmarks.effort import FULL, QUICK, Effort
from benchmarks.solvers import Disagreement, compile_c_search
from cpmodel.parallel.workers import core_count


def run(effort: Effort, output: Path, seed: int) -> None:
    """Run every benchmark at this effort and from this seed, and write the results in the folder `output`."""
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        c_program = compile_c_search(folder)
        times_by_clues = proofs.measure(effort, c_program, seed)
        proofs.plot(times_by_clues, effort.time_limit, output / "benchmark.png")
        sections = [
            _describe_machine(),
            proofs.table(times_by_clues, heading="clues"),
            commands.table(folder, effort, c_program, seed),
            large.table(effort, seed),
            rules.table(effort, seed),
            values.table(effort, seed),
            listing.table(effort, seed),
            ratings.table(effort, seed),
            variants.table(effort, seed),
            tuning.table(effort, seed),
        ]
    (output / "benchmark.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")


def _describe_machine() -> str:
    facts = [
        f"{platform.system()} {platform.machine()}",
        f"{core_count()} cores",
        f"Python {platform.python_version()}",
        f"cpmodel {cpmodel.__version__}",
        *(f"{package} {version(package)}" for package in ("ortools", "numba", "scipy")),
    ]
    return ", ".join(facts)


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
