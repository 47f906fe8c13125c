"""The baseline's command line, with the commands `solve` and `verify-certificate`."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from baseline import Answer, FalseCertificate, UnfinishedCertificate, solve, verify
from baseline.board import SIZES, size_of, target_weights
from baseline.certificate_format import VERSION_WITH_VALUES
from baseline.reading import Puzzle, read_puzzles
from baseline.rules import MAX_RULES
from baseline.search import ORDERS, has_negative_value
from baseline.weight_files import read_array, read_weights

MAX_LINE_LENGTH = 64_000_000
MAX_LINES_OF_RULES = 10 * MAX_RULES  # This leaves room for comments and empty lines.
DEFAULT_SIZE = 9

# These are the exit statuses.
PROVED = 0
FALSE_CERTIFICATE = 1
BAD_INPUT = 2
UNFINISHED = 3
INTERNAL_ERROR = 70
INTERRUPTED = 130
BROKEN_PIPE = 141

_STANDARD_INPUT_DESCRIPTOR = 0


def main() -> int:
    """Run the command that the arguments name, and return its exit status."""
    args = _make_parser().parse_args(_with_objective_attached(sys.argv[1:]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n", errors="backslashreplace")
    # After a failed write, an ordinary exit would try to flush again, and complain. `os._exit` doesn't.
    try:
        return int(args.run(args))
    except BrokenPipeError:
        os._exit(BROKEN_PIPE)
    except (OSError, ValueError) as error:
        print(f"baseline: {error}", file=sys.stderr, flush=True)
        os._exit(BAD_INPUT)
    except Exception as error:  # Python's own status would be 1, which says that a certificate is false.
        print(f"baseline: internal error: {error!r}", file=sys.stderr)
        return INTERNAL_ERROR
    except KeyboardInterrupt:
        return INTERRUPTED


def _with_objective_attached(words: list[str]) -> list[str]:
    """Join --objective to the next word, since argparse would take one such as -score for an option."""
    attached: list[str] = []
    for word in words:
        if attached and attached[-1] == "--objective":
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


def _make_parser() -> argparse.ArgumentParser:
    """Return the parser of both commands. It sets `run` to the function of the chosen one."""
    solve_example = "example: python -m baseline solve examples/contest.txt"
    parser = argparse.ArgumentParser(
        "python -m baseline",
        description="A depth-first search and a certificate checker, to check cpmodel's answers by.",
        epilog=solve_example,
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    solve_parser = commands.add_parser(
        "solve", help="the best score of each board", epilog=solve_example, allow_abbrev=False
    )
    _add_solve_arguments(solve_parser)
    solve_parser.set_defaults(run=_run_solve)

    verify_parser = commands.add_parser(
        "verify-certificate",
        help="check what `cpmodel solve --certificate` wrote",
        epilog="example: python -m baseline verify-certificate proofs.jsonl",
        allow_abbrev=False,
    )
    verify_parser.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="a certificate on each line"
    )
    verify_parser.set_defaults(run=_run_verify)
    return parser


def _add_solve_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `solve`, in the order of its help."""
    parser.add_argument("files", nargs="*", metavar="FILE", help="in the grid, line or json format")
    parser.add_argument("--empty", action="store_true", help="one empty board of --size, in place of a file")
    parser.add_argument(
        "--size", type=int, choices=SIZES, metavar="N", help=f"cells in a row (default: {DEFAULT_SIZE})"
    )
    parser.add_argument(
        "--rule", dest="rules", action="append", default=[], metavar="TEXT", help="for every board"
    )
    parser.add_argument(
        "--rules", dest="rule_files", action="append", default=[], metavar="FILE", help="one a line"
    )
    parser.add_argument(
        "--order", choices=ORDERS, default="fewest", help="which cell is next (default: fewest)"
    )
    parser.add_argument(
        "--weights", default="target", metavar="target|flat|FILE", help="weights or values (default: target)"
    )
    parser.add_argument("--objective", metavar="EXPR", help="the score, such as 'score - 2 * r1c9'")
    parser.add_argument("--minimize", action="store_true", help="the lowest score is the best")
    parser.add_argument("--time-limit", type=float, metavar="SECONDS", help="for each board (default: none)")


@contextmanager
def _open_lines(path: str) -> Iterator[Iterator[str]]:
    """Give the lines of a file, or of standard input for "-". A ValueError from the block gets its name."""
    is_standard_input = path == "-"
    source = _STANDARD_INPUT_DESCRIPTOR if is_standard_input else path
    try:
        with open(source, encoding="utf-8-sig", closefd=not is_standard_input) as stream:
            yield _limited_lines(stream)
    except ValueError as error:
        name = "standard input" if is_standard_input else path
        raise ValueError(f"{name}: {error}") from None


def _limited_lines(stream: io.TextIOWrapper) -> Iterator[str]:
    """Yield the stream's lines, and refuse one that is too long before it fills the memory."""
    while line := stream.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise ValueError(f"a line is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        yield line


def _run_solve(args: argparse.Namespace) -> int:
    """Print the best score of each board, and return the exit status."""
    if args.time_limit is not None and not args.time_limit > 0:  # `<= 0` would let NaN pass.
        raise ValueError("the time limit must be above 0 seconds")
    weights_from_file = None if args.weights in ("target", "flat") else _read_weight_file(args.weights)
    shared_rules = list(args.rules)
    for path in args.rule_files:
        shared_rules += _read_rule_file(path)
    if args.empty and args.files:
        raise ValueError("--empty stands in place of a file")

    def solve_and_print(puzzle: Puzzle) -> int:
        """Print one board's best score, and return the exit status for that board."""
        size = size_of(puzzle.board)
        if args.size is not None and args.size != size:
            raise ValueError(f"the size is {args.size}, but a board's is {size}")
        weights = [1] * len(puzzle.board) if args.weights == "flat" else weights_from_file
        rules = puzzle.rules + shared_rules
        answer = solve(
            puzzle.board,
            weights=weights,
            objective=args.objective,
            minimize=args.minimize,
            order=args.order,
            time_limit=args.time_limit,
            rules=rules,
        )
        if answer.proved and answer.score is None:
            may_score_minus_one = has_negative_value(size, weights, args.objective, rules)
            print("infeasible" if may_score_minus_one else "-1", flush=True)
        else:
            print(_score_text(answer, args.minimize), flush=True)
        return PROVED if answer.proved else UNFINISHED

    if args.empty:
        cell_count = (args.size or DEFAULT_SIZE) ** 2
        return solve_and_print(Puzzle([0] * cell_count, rules=[]))
    statuses = set()
    for path in args.files or ["-"]:
        with _open_lines(path) as lines:
            file_statuses = {solve_and_print(puzzle) for puzzle in read_puzzles(lines)}
            if not file_statuses:
                raise ValueError("there is no board in it")
        statuses |= file_statuses
    return _overall_status(statuses)


def _read_weight_file(path: str) -> list[Any]:
    if not path.lower().endswith(".npy"):
        with _open_lines(path) as lines:
            return read_weights(lines)
    with open(path, "rb") as stream:
        try:
            return read_array(stream)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None


def _read_rule_file(path: str) -> list[str]:
    with _open_lines(path) as lines:
        rule_lines = list(islice(lines, MAX_LINES_OF_RULES + 1))
        if len(rule_lines) > MAX_LINES_OF_RULES:
            raise ValueError(f"it has more than the limit of {MAX_RULES:,} rules")
    return rule_lines


def _score_text(answer: Answer, minimize: bool) -> str:
    """Return the score as `cpmodel solve` prints it. A score that isn't proved is never a bare number."""
    if answer.score is None:
        return "unknown"
    if answer.proved:
        return str(answer.score)
    return f"<={answer.score}" if minimize else f">={answer.score}"


def _run_verify(args: argparse.Namespace) -> int:
    """Print a verdict on each certificate, and return the exit status."""
    statuses = set()
    for path in args.files:
        prefix = f"{path}, " if len(args.files) > 1 else ""
        statuses |= _verify_file(path, prefix)
    return _overall_status(statuses)


def _verify_file(path: str, prefix: str) -> set[int]:
    """Print a verdict on each certificate in a file, after the prefix, and return their exit statuses."""
    statuses = set()
    with _open_lines(path) as lines:
        for line_number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                status, verdict = _judge(line)
            except ValueError as error:
                raise ValueError(f"line {line_number}: {error}") from None
            statuses.add(status)
            print(f"{prefix}line {line_number}: {verdict}", flush=True)
        if not statuses:
            raise ValueError("there is no certificate in it")
    return statuses


def _judge(line: str) -> tuple[int, str]:
    """Return an exit status for the certificate on this line, and what it proves or why it doesn't."""
    try:
        certificate = json.loads(line)
        verify(certificate)
    except RecursionError:
        raise ValueError("it is nested far deeper than a certificate's 5 levels") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON: {error.msg}, at column {error.colno}") from None
    except FalseCertificate as error:
        return FALSE_CERTIFICATE, f"false: {error}"
    except UnfinishedCertificate as error:
        return UNFINISHED, f"unfinished: {error}"
    return PROVED, f"proved: {_claim_text(certificate)}"


def _claim_text(certificate: dict[str, Any]) -> str:
    """Return a certificate's claim in words, so that the reader can see that it is the one they meant."""
    subject = certificate["board"]
    if certificate["version"] > 1:
        subject += f" under the rules {json.dumps(certificate['rules'])}"
    has_values = certificate["version"] == VERSION_WITH_VALUES
    if has_values and (forbidden_count := sum(row.count(None) for row in certificate["values"])):
        subject += f", with {forbidden_count} of its choices forbidden"
    if certificate["score"] is None:
        return f"no completion of {subject}"
    claim = f"{certificate['direction']} {certificate['score']}"
    if has_values:
        return f"{claim} with the certificate's own values for {subject}"
    weights = certificate["weights"]
    whose = "the target" if weights == target_weights(size_of(weights)) else "the certificate's own"
    return f"{claim} with {whose} weights for {subject}"


def _overall_status(statuses: set[int]) -> int:
    """Return the gravest of these exit statuses."""
    if FALSE_CERTIFICATE in statuses:
        return FALSE_CERTIFICATE
    if UNFINISHED in statuses:
        return UNFINISHED
    return PROVED


if __name__ == "__main__":
    sys.exit(main())
