"""Check that the grids of each file are valid and distinct. The exit status is 1 if one is not."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from cpmodel.cli import options
from cpmodel.cli.check_rows import CheckRows
from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.notes import note, with_flags
from cpmodel.game.errors import InputError, WriteError
from cpmodel.reading.text import source_name
from cpmodel.tasks.check.checker import check
from cpmodel.tasks.check.each_grid import CheckedGrid
from cpmodel.tasks.check.verdict import Verdict, headline
from cpmodel.writing.output import Output, open_output
from cpmodel.writing.records import json_text

EXAMPLE = """\
  cpmodel check sudoku.txt --count 1000000 --first 7
  cpmodel check sudoku.txt --puzzles examples/contest.txt
  cpmodel check guesses.csv --column guess --puzzles guesses.csv --format csv"""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_files(parser, "grids")
    options.add_output(parser, ["pretty", "json", "csv"])
    parser.add_argument("--count", type=options.positive, metavar="N", help="each file must hold N grids")
    options.add_first(parser)
    parser.add_argument("--puzzles", metavar="FILE", help="grid i must complete board i; grids may repeat")
    options.add_reading(parser, keep_going="no effect: checking always goes on after a damaged grid")


def run(args: Namespace) -> Exit:
    """Check each file in turn. One that can't be read is reported, and the others are still checked."""
    files = args.files or ["-"]
    if args.puzzles == "-" and (len(files) > 1 or "-" in files):
        raise InputError("standard input can be read only once; put the puzzles in a file")
    with open_output(args.output) as output:
        if args.format == "csv":
            rows = CheckRows(output)
            statuses = [_print_each_grid(file, args, rows) for file in files]
            rows.flush()
        else:
            statuses = [_print_verdict(file, args, output) for file in files]
    return most_severe(*statuses)


def _print_verdict(file: str, args: Namespace, output: Output) -> Exit:
    """Print one record for the whole file, and return the exit status that it calls for."""
    name = source_name(file)
    try:
        verdict = _check_file(file, args)
    except InputError as error:
        note(error)
        record = _error_as_json(name, error) if args.format == "json" else f"{name}: not checked"
        output.write_records([record])
        return Exit.BAD_INPUT
    record = _verdict_as_json(name, verdict) if args.format == "json" else _verdict_in_words(name, verdict)
    output.write_records([record])
    return Exit.ANSWERED if verdict.ok else Exit.FAULT_FOUND


def _print_each_grid(file: str, args: Namespace, rows: CheckRows) -> Exit:
    """Add a row for each grid of the file, and return the exit status that it calls for."""
    name = source_name(file)
    try:
        verdict = _check_file(file, args, on_grid=partial(rows.add_grid, name))
    except WriteError:
        raise  # Rows have been lost, so the table must not pass for complete.
    except InputError as error:
        note(error)
        rows.add_error(name, error)
        return Exit.BAD_INPUT
    for fault in verdict.faults:
        if fault.grid is None:  # A fault of the file as a whole has no row.
            note(f"{name}: {fault}")
    return Exit.ANSWERED if verdict.ok else Exit.FAULT_FOUND


def _check_file(
    file: str, args: Namespace, on_grid: Callable[[CheckedGrid], object] | None = None
) -> Verdict:
    return check(
        file,
        count=args.count,
        first=args.first,
        puzzles=args.puzzles,
        size=args.size,
        symbols=args.symbols,
        column=args.column,
        rules=args.rules,
        ignore=args.ignore,
        on_grid=on_grid,
    )


def _verdict_in_words(name: str | None, verdict: Verdict) -> str:
    lines = [f"{name}: {headline(verdict)}"]
    lines += [f"  {with_flags(fault)}" for fault in verdict.faults]
    unnamed_faults = verdict.fault_count - len(verdict.faults)
    if unnamed_faults:
        lines.append(f"  and {unnamed_faults} more")
    return "\n".join(lines)


def _verdict_as_json(name: str | None, verdict: Verdict) -> str:
    faults = [
        {"grid": fault.grid, "line": fault.line, "cause": with_flags(fault.cause)} for fault in verdict.faults
    ]
    return json_text(
        {
            "file": name,
            "status": "ok" if verdict.ok else "faulty",
            "grids": verdict.grids,
            "fault_count": verdict.fault_count,
            "faults": faults,
        }
    )


def _error_as_json(name: str | None, error: InputError) -> str:
    """Return the record of a file that was not checked. It has every key that a verdict's record has."""
    return json_text(
        {
            "file": name,
            "status": "error",
            "grids": None,
            "fault_count": None,
            "faults": None,
            "error": with_flags(error),
        }
    )
