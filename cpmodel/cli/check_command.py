"""Check that the grids of each file are valid and distinct. The exit status is 1 if one is not."""

from argparse import ArgumentParser, Namespace

from cpmodel.cli import options
from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.notes import note, with_flags
from cpmodel.game.errors import InputError
from cpmodel.reading.text import name_of
from cpmodel.tasks.check.checker import check
from cpmodel.tasks.check.verdict import Verdict
from cpmodel.writing.output import open_output
from cpmodel.writing.records import counted, json_text

EXAMPLE = """\
  cpmodel check sudoku.txt --count 1000000 --first 7
  cpmodel check sudoku.txt --puzzles examples/contest.txt"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser, "grids")
    options.add_output(parser, ["pretty", "json"])
    parser.add_argument("--count", type=options.positive, metavar="N", help="each file must hold N grids")
    options.add_first(parser)
    parser.add_argument("--puzzles", metavar="FILE", help="grid i must complete board i; grids may repeat")
    options.add_reading(parser, keep_going="no effect: checking always goes on after a damaged grid")


def _record(name: str | None, verdict: Verdict, form: str) -> str:
    if form == "json":
        return json_text(
            {
                "file": name,
                "status": "ok" if verdict.ok else "faulty",
                "grids": verdict.grids,
                "fault_count": verdict.fault_count,
                "faults": [fault._asdict() | {"cause": with_flags(fault.cause)} for fault in verdict.faults],
            }
        )
    summary = "ok" if verdict.ok else counted(verdict.fault_count, "fault")
    lines = [
        f"{name}: {counted(verdict.grids, 'grid')}, {summary}",
        *(f"  {with_flags(fault)}" for fault in verdict.faults),
    ]
    if unnamed := verdict.fault_count - len(verdict.faults):
        lines.append(f"  and {unnamed} more")
    return "\n".join(lines)


def _error_record(name: str | None, error: InputError, form: str) -> str:
    if form == "json":
        nothing = dict.fromkeys(["grids", "fault_count", "faults"])
        return json_text({"file": name, "status": "error", **nothing, "error": with_flags(error)})
    return f"{name}: not checked"


def run(args: Namespace) -> Exit:
    files = args.files or ["-"]
    if args.puzzles == "-" and (len(files) > 1 or "-" in files):
        raise InputError("standard input can be read only once; put the puzzles in a file")
    status = Exit.ANSWERED
    with open_output(args.output) as output:
        for file in files:
            try:
                verdict = check(
                    file,
                    count=args.count,
                    first=args.first,
                    puzzles=args.puzzles,
                    size=args.size,
                    symbols=args.symbols,
                    column=args.column,
                    rules=args.rules,
                    ignore=args.ignore,
                )
            except InputError as error:
                note(error)
                record = _error_record(name_of(file), error, args.format)
                file_status = Exit.BAD_INPUT
            else:
                record = _record(name_of(file), verdict, args.format)
                file_status = Exit.ANSWERED if verdict.ok else Exit.FAULT_FOUND
            output.write_records([record])
            status = most_severe(status, file_status)
    return status
