"""`solve` with --top, --certificate or --cases."""

import os
from argparse import Namespace
from functools import partial

from cpmodel.cli.batch import Batch
from cpmodel.cli.notes import note
from cpmodel.cli.presenter import Fields, Presenter, Record
from cpmodel.cli.solve_presenter import ResultPresenter
from cpmodel.game.errors import InputError
from cpmodel.game.result import Result
from cpmodel.game.scoring import Scoring
from cpmodel.tasks.solve.cases import CaseWriter
from cpmodel.tasks.solve.certificates import CertifiedRanking, rank_and_certify
from cpmodel.writing.output import Output, open_output
from cpmodel.writing.records import FIELD_FORMATS, json_text


def print_with_extras(args: Namespace, batch: Batch, scoring: Scoring) -> None:
    """Solve each board of the batch, print its results, and write its certificate and its case."""
    certificates = None
    if args.certificate is not None:
        if os.path.realpath(args.certificate) == os.path.realpath(args.output or "-"):
            raise InputError(
                "the answers go there too; give --certificate a file of its own", args.certificate
            )
        certificates = batch.enter_context(open_output(args.certificate))
    cases = None
    if args.cases is not None:
        cases = CaseWriter(args.cases, args.answer_suffix or ".out", args.rules)

    wants_proof = certificates is not None
    task = partial(rank_and_certify, scoring, args.time_limit, args.top or 1, wants_proof, batch.on_progress)
    results = ResultPresenter(args.format, batch.output.is_terminal)
    batch.print_each(task, _ExtrasPresenter(results, bool(args.top), certificates, cases))


class _ExtrasPresenter(Presenter[CertifiedRanking]):
    """Shows each of a board's results, with its rank if wanted, and fills the other two outputs."""

    def __init__(
        self,
        results: ResultPresenter,
        shows_ranks: bool,
        certificates: Output | None,
        cases: CaseWriter | None,
    ) -> None:
        super().__init__(results.format, results.keys)
        self._results = results
        self._shows_ranks = shows_ranks
        self._certificates = certificates
        self._cases = cases

    def blank_fields(self) -> Fields:
        fields = super().blank_fields()
        return {"rank": None, **fields} if self._shows_ranks else fields

    def records(self, number: int, answer: CertifiedRanking) -> list[Record]:
        best = answer.ranked[0]
        if self._certificates:
            self._certificates.write_records([json_text(answer.certificate)])
        if answer.why_unfinished:
            note(f"board {number} has no certificate: {answer.why_unfinished}")
        if self._cases:
            has_case = self._cases.add(best)
            if not has_case:
                note(f"board {number} gets no case, as its answer is not proved")
        if not self._shows_ranks:
            return self._results.records(number, best)
        self._results.write_notes(number, best)
        return [self._ranked_record(number, result) for result in answer.ranked]

    def _ranked_record(self, number: int, result: Result) -> Record:
        if self.format in FIELD_FORMATS:
            return {"index": number, "rank": result.rank, **result.to_dict()}
        return self._results.pretty_text(f"Board {number}, rank {result.rank}", result)
