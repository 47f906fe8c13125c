"""The entry point: it chooses the command, runs it, and turns any ending into an exit status."""

import argparse
import gc
import logging
import os
import signal
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import cpmodel
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import NoteHandler, note
from cpmodel.cli.parser import Parser
from cpmodel.game.errors import InputError, LimitError

# The command NAME lives in cli/NAME_command.py, which is loaded only when it is used.
COMMANDS = {
    "solve": "the best score of each board, proved",
    "count": "the number of completions of each board",
    "candidates": "the digits that each cell can hold, and the best score with each",
    "generate": "distinct random grids",
    "puzzle": "distinct boards of a stated kind",
    "rate": "how hard each puzzle is for a person, step by step",
    "hint": "the next step of each puzzle, or the entries that are wrong",
    "review": "of a draft: what can go, what to add, or what conflicts",
    "check": "are these grids valid and distinct?",
    "canonical": "the form that a board shares with its copies under symmetry",
    "validate": "CP-SAT against the baseline, or against your program",
    "bounds": "the range of a board's scores, and bounds on it",
    "explain": "the clues and rules that make a board unsolvable",
    "render": "a picture, a booklet to print, or a page to play in",
    "export": "a link to play each board, or its model for another solver",
}


def _run_command(name: str, words: list[str]) -> Exit:
    """Load a command's module, parse the words after its name, and run it."""
    command = import_module(f"cpmodel.cli.{name}_command")
    parser = Parser(f"cpmodel {name}", command.__doc__ or "", command.EXAMPLE)
    command.add_arguments(parser)
    args = argparse.Namespace()
    if name == "validate":
        parser.advice_on_other_options = "put -- before your program and its options"
    if name == "validate" and "--" in words:  # The words after it are the user's program, and not for us.
        separator = words.index("--")
        args.program = words[separator + 1 :]
        words = words[:separator]
    args = parser.parse_words(words, args)
    if _waits_for_typing(args):
        end_of_input = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        note(f"waiting for a board: type or paste one, and end with {end_of_input}; or name a file")
    return Exit(command.run(args))


def _waits_for_typing(args: argparse.Namespace) -> bool:
    """Say whether the command is about to read its boards from a keyboard."""
    has_other_boards = getattr(args, "empty", False) or getattr(args, "random", None)
    reads_standard_input = getattr(args, "files", None) in ([], ["-"]) and not has_other_boards
    return reads_standard_input and sys.stdin is not None and sys.stdin.isatty()


def _run_help(topics: list[str]) -> Exit:
    """Serve `cpmodel help`, `cpmodel help COMMAND` and `cpmodel help rules`."""
    if not topics or topics[0] in ("help", "-h", "--help"):
        return _run_without_command(["--help"])
    if topics[0] in ("rules", "rule", "where"):
        from cpmodel.cli.rules_help import rules_help

        print(rules_help())
        return Exit.ANSWERED
    _refuse_unknown_command(topics[0])
    return _run_command(topics[0], ["--help"])


def _refuse_unknown_command(name: str) -> None:
    if name not in COMMANDS:
        from difflib import get_close_matches

        nearest = get_close_matches(name, [*COMMANDS, "help"], n=1)
        if name == "play":
            advice = "`cpmodel render FILE --format play` makes a page to play in"
        elif nearest:
            advice = f"did you mean {nearest[0]}?"
        elif os.path.isfile(name):
            advice = "put one before the file, such as solve"
        else:
            advice = f"the commands are {', '.join(COMMANDS)}"
        raise InputError(f"{name[:40]!r} is not a command; {advice}")


def _run_without_command(words: list[str]) -> Exit:
    """Serve --help, --version and the course's flags, or refuse an unknown command."""
    import ortools

    from cpmodel.cli import course

    listing = "".join(f"\n  {name:<12}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        "cpmodel",
        "Solve and generate Target Sudoku. `cpmodel help COMMAND` and `cpmodel help rules` tell more.\n\n"
        f"commands:{listing}",
        "  cpmodel solve examples/contest.txt\n  cpmodel -c 20 --first 7",
    )
    parser.usage = "\n       cpmodel ".join(["cpmodel COMMAND ...", *course.USAGE])
    version = f"cpmodel {cpmodel.__version__} (OR-Tools {ortools.__version__})"
    parser.add_argument("--version", action="version", version=version)
    course.add_arguments(parser)
    if any(word in COMMANDS for word in words):
        parser.advice_on_other_options = "put the command before its options"
    if words and not words[0].startswith("-"):
        _refuse_unknown_command(words[0])
    if not words:
        # This stays a usage error, for a script that has lost its command.
        print(f"give a command, -c N, -s FILE or -n N\n\n{parser.description}", file=sys.stderr)
        return Exit.BAD_INPUT
    return course.run(parser.parse_words(words, argparse.Namespace()))


def main(words: list[str]) -> int:
    """Run a command line, and return its exit status. An expected error becomes a note."""
    logging.getLogger("cpmodel").handlers = [NoteHandler()]
    try:
        if words and words[0] in COMMANDS:
            return _run_command(words[0], words[1:])
        if words[:1] == ["help"]:
            return _run_help(words[1:])
        return _run_without_command(words)
    except SystemExit as stop:  # This is how argparse ends after --help or --version.
        return int(stop.code or 0)
    except InputError as error:
        note(error)
        return Exit.BAD_INPUT
    except LimitError as error:
        note(error)
        return Exit.UNFINISHED
    except BrokenPipeError:
        return Exit.PIPE_CLOSED
    except (OSError, MemoryError) as error:
        note(f"system error: {error}" if isinstance(error, OSError) else "memory ran out")
        return Exit.BAD_INPUT


def _run_until_signalled(words: list[str]) -> int:
    """Run `main`, and let SIGTERM and a closed terminal unwind it as Ctrl-C does.

    Unwinding removes unfinished output files, and stops the programs that are being judged.
    """
    signal_statuses: list[Exit] = []

    def stop(signal_number: int, _frame: object) -> None:
        signal_statuses.append(Exit(128 + signal_number))  # That is how shells report a signal.
        # A terminal and its shell both send SIGHUP, and the second must not interrupt the cleaning up.
        if len(signal_statuses) == 1 or signal_number == signal.SIGINT:
            raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        signal_number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if signal_number is not None and signal.getsignal(signal_number) is not signal.SIG_IGN:
            signal.signal(signal_number, stop)
    try:
        status = main(words)
    except BaseException as error:  # Python's own status would be 1, which blames the user's data.
        status = Exit.INTERNAL_ERROR
        # After a signal it is no bug: a native library that is loading turns that into an ImportError.
        if not signal_statuses:
            place = traceback.extract_tb(error.__traceback__)[-1]
            note(f"internal error in {place.filename}, line {place.lineno}: {error!r}")
    return signal_statuses[0] if signal_statuses else status


def run() -> NoReturn:
    """Be the `cpmodel` program: tune this process for a quick start, run the command line, and exit."""
    gc.set_threshold(100_000)  # Imports and batches make many objects, and hardly any cycles.
    if hasattr(sys, "setdlopenflags"):
        sys.setdlopenflags(os.RTLD_LAZY)  # OR-Tools links a hundred libraries, and we call few of them.
    status = _run_until_signalled(sys.argv[1:])
    for stream in filter(None, [sys.stdout, sys.stderr]):
        with suppress(OSError):
            stream.flush()
    # Every file is closed by now. An ordinary exit would wait for a cancelled solve to notice.
    os._exit(status)
