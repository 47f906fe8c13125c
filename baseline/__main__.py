"""A depth-first search and a certificate checker, to check cpmodel's answers by."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, starmap

from baseline.certificate import FalseCertificate, UnfinishedCertificate, verify
from baseline.reading import read_puzzles, read_weights
from baseline.rules import MAX_RULES, SIZES, size_of, target_weights
from baseline.search import ORDERS, Answer, solve

MAX_LINE_LENGTH = 64_000_000


def _lines(stream: io.TextIOWrapper) -> Iterator[str]:
    while line := stream.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            raise ValueError(f"a line is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        yield line


@contextmanager
def _reading(path: str) -> Iterator[Iterator[str]]:
    """A file's lines. A ValueError from the block gets the file's name."""
    try:
        with open(0 if path == "-" else path, encoding="utf-8-sig", closefd=path != "-") as stream:
            yield _lines(stream)
    except ValueError as error:
        raise ValueError(f"{'standard input' if path == '-' else path}: {error}") from None


def _score_text(answer: Answer, minimize: bool) -> str:
    if answer.score is None:
        return "-1" if answer.proved else "unknown"
    if answer.proved:
        return str(answer.score)
    return f"{'<=' if minimize else '>='}{answer.score}"


def _solve(args: argparse.Namespace) -> int:
    if args.time_limit is not None and not args.time_limit > 0:
        raise ValueError("the time limit must be above 0 seconds")
    weights = None
    if args.weights not in ("target", "flat"):
        with _reading(args.weights) as lines:
            weights = read_weights(lines)
    for path in args.rule_files:
        with _reading(path) as lines:
            args.rules += islice(lines, 10 * MAX_RULES)
            if next(lines, None):
                raise ValueError(f"it has more than the limit of {MAX_RULES:,} rules")
    if args.empty and args.files:
        raise ValueError("--empty stands in place of a file")

    def answer(board: list[int], rules: list[str]) -> int:
        if args.size not in (None, size_of(board)):
            raise ValueError(f"the size is {args.size}, but a board's is {size_of(board)}")
        found = solve(
            board,
            weights=[1] * len(board) if args.weights == "flat" else weights,
            minimize=args.minimize,
            order=args.order,
            time_limit=args.time_limit,
            rules=rules + args.rules,
        )
        print(_score_text(found, args.minimize), flush=True)
        return 0 if found.proved else 3

    if args.empty:
        return answer([0] * (args.size or 9) ** 2, [])
    status = 0
    for path in args.files or ["-"]:
        with _reading(path) as lines:
            if not (statuses := set(starmap(answer, read_puzzles(lines)))):
                raise ValueError("there is no board in it")
            status = max(status, *statuses)
    return status


def _verdict(line: str) -> tuple[int, str]:
    """An exit status, and what the certificate proves or why it doesn't."""
    try:
        certificate = json.loads(line)
        verify(certificate)
    except RecursionError:
        raise ValueError("it is nested far deeper than a certificate's 5 levels") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON: {error.msg}, at column {error.colno}") from None
    except FalseCertificate as error:
        return 1, f"false: {error}"
    except UnfinishedCertificate as error:
        return 3, f"unfinished: {error}"
    board, weights = certificate["board"], certificate["weights"]
    if certificate["version"] > 1:
        board += f" under the rules {json.dumps(certificate['rules'])}"
    if certificate["score"] is None:
        return 0, f"proved: no completion of {board}"
    which = "the target" if weights == target_weights(size_of(weights)) else "the certificate's own"
    return 0, f"proved: {certificate['direction']} {certificate['score']} with {which} weights for {board}"


def _verify(args: argparse.Namespace) -> int:
    statuses = set()
    for path in args.files:
        prefix = f"{path}, " if len(args.files) > 1 else ""
        with _reading(path) as lines:
            verdict = None
            for number, line in enumerate(lines, 1):
                if line.strip():
                    try:
                        status, verdict = _verdict(line)
                    except ValueError as error:
                        raise ValueError(f"line {number}: {error}") from None
                    statuses.add(status)
                    print(f"{prefix}line {number}: {verdict}", flush=True)
            if verdict is None:
                raise ValueError("there is no certificate in it")
    return min(statuses - {0}, default=0)


def _parser() -> argparse.ArgumentParser:
    example = "example: python -m baseline solve examples/contest.txt"
    parser = argparse.ArgumentParser(
        "python -m baseline", description=__doc__, epilog=example, allow_abbrev=False
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    solving = commands.add_parser(
        "solve", help="the best score of each board", epilog=example, allow_abbrev=False
    )
    solving.add_argument("files", nargs="*", metavar="FILE", help="in the grid, line or json format")
    solving.add_argument("--empty", action="store_true", help="one empty board of --size, in place of a file")
    solving.add_argument("--size", type=int, choices=SIZES, metavar="N", help="cells in a row (default: 9)")
    solving.add_argument(
        "--rule", dest="rules", action="append", default=[], metavar="TEXT", help="for every board"
    )
    solving.add_argument(
        "--rules", dest="rule_files", action="append", default=[], metavar="FILE", help="one a line"
    )
    solving.add_argument(
        "--order", choices=ORDERS, default="fewest", help="which cell is next (default: fewest)"
    )
    solving.add_argument("--weights", default="target", metavar="target|flat|FILE", help="default: target")
    solving.add_argument("--minimize", action="store_true", help="the lowest score is the best")
    solving.add_argument("--time-limit", type=float, metavar="SECONDS", help="for each board (default: none)")
    solving.set_defaults(run=_solve)

    verifying = commands.add_parser(
        "verify-certificate",
        help="check what `cpmodel solve --certificate` wrote",
        epilog="example: python -m baseline verify-certificate proofs.jsonl",
        allow_abbrev=False,
    )
    verifying.add_argument(
        "files", nargs="*", default=["-"], metavar="FILE", help="a certificate on each line"
    )
    verifying.set_defaults(run=_verify)
    return parser


def main() -> int:
    args = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n", errors="backslashreplace")
    try:
        return int(args.run(args))
    except BrokenPipeError:
        os._exit(141)  # an ordinary exit would try to flush again, and complain
    except (OSError, ValueError) as error:
        print(f"baseline: {error}", file=sys.stderr, flush=True)
        os._exit(2)
    except Exception as error:  # Python's own status would be 1, which says that a certificate is false
        print(f"baseline: internal error: {error!r}", file=sys.stderr)
        return 70
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
