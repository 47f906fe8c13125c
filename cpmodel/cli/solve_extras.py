"""`solve` with --top, --certificate or --cases. A plain `solve` doesn't wait for these to load."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from cpmodel.cli.batch import Batch, Fields, Record
from cpmodel.cli.exits import Exit
from cpmodel.cli.notes import note
from cpmodel.game.errors import InputError
from cpmodel.game.objective import Scoring
from cpmodel.tasks.solve.cases import CaseWriter
from cpmodel.tasks.solve.certificates import Certified, rank_and_certify
from cpmodel.writing.output import open_output
from cpmodel.writing.records import json_text


def print_with_extras(
    args: Namespace, batch: Batch, scoring: Scoring, record: Callable[..., list[Record]], keys: Fields
) -> None:
    certificates = None
    if args.certificate is not None:
        if os.path.realpath(args.certificate) == os.path.realpath(args.output or "-"):
            raise InputError(
                "the answers go there too; give --certificate a file of its own", args.certificate
            )
        certificates = batch.enter_context(open_output(args.certificate))
    cases = None if args.cases is None else CaseWriter(args.cases, args.answer_suffix or ".out", args.rules)

    def records(index: int, answer: Certified) -> list[Record]:
        if certificates:
            certificates.write_records([json_text(answer.certificate)])
        if answer.why_unfinished:
            note(f"board {index} has no certificate: {answer.why_unfinished}")
            batch.flag(Exit.UNFINISHED)
        if cases and not cases.add(answer.ranked[0]):
            note(f"board {index} gets no case, as its answer is not proved")
        ranks = enumerate(answer.ranked, 1)
        return [text for rank, result in ranks for text in record(index, result, rank if args.top else None)]

    task = partial(
        rank_and_certify, scoring, args.time_limit, args.top or 1, certificates is not None, batch.on_progress
    )
    batch.print(batch.map(task), records, {"rank": None, **keys} if args.top else keys)
