"""Time cpmodel beside its peers on seeded boards, check that they agree, and write tables and a plot."""

import argparse
import platform
import shutil
import sys
from collections.abc import Container
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import cpmodel
from benchmarks import commands, iss, large, listing, proofs, ratings, rules, tuning, values, variants
from benchmarks.effort import FULL, QUICK, Effort
from benchmarks.solvers import Disagreement, compile_c_search
from cpmodel.parallel.workers import core_count

# These sections need nothing but the effort and the seed. Each is named after its module.
_SIMPLE_SECTIONS = {
    "large": large.table,
    "rules": rules.table,
    "values": values.table,
    "listing": listing.table,
    "ratings": ratings.table,
    "variants": variants.table,
    "tuning": tuning.table,
}
SECTIONS = ("proofs", "commands", *_SIMPLE_SECTIONS, "iss")


def run(
    effort: Effort,
    output: Path,
    seed: int,
    names: Container[str] = SECTIONS,
    iss_checkout: Path | None = None,
) -> None:
    """Run benchmarks, and write their results.

    Args:
        effort: How much work each does.
        output: The folder for the results.
        seed: The seed of all the boards.
        names: Those of the `SECTIONS` to run.
        iss_checkout: The folder of Interactive Sudoku Solver. Without it, the section "iss" is left out.
    """
    output.mkdir(parents=True, exist_ok=True)
    sections = [_describe_machine()]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        c_program = compile_c_search(folder)
        if "proofs" in names:
            times_by_clues = proofs.measure(effort, c_program, seed)
            proofs.plot(times_by_clues, effort.time_limit, output / "benchmark.png")
            sections.append(proofs.table(times_by_clues, heading="clues"))
        if "commands" in names:
            sections.append(commands.table(folder, effort, c_program, seed))
    sections += [table(effort, seed) for name, table in _SIMPLE_SECTIONS.items() if name in names]
    if "iss" in names and iss_checkout:
        sections.append(iss.table(iss_checkout, effort, seed))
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
    parser.add_argument("--quick", action="store_true", help="fewer boards, in a few minutes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, help="run just these sections")
    parser.add_argument("--iss", type=Path, metavar="DIR", help="a checkout of Interactive Sudoku Solver")
    args = parser.parse_args()
    if args.iss and not (shutil.which("node") and (args.iss / iss.SOLVER_FILE).is_file()):
        parser.error(f"--iss needs Node.js, and a folder that holds {iss.SOLVER_FILE}")
    if args.only and "iss" in args.only and not args.iss:
        parser.error("the section iss needs --iss")
    try:
        run(QUICK if args.quick else FULL, args.output, args.seed, args.only or SECTIONS, args.iss)
    except Disagreement as error:
        sys.exit(f"the solvers disagree: {error}")
    print(f"wrote the results in {args.output}")


if __name__ == "__main__":
    main()
