"""What `validate` prints while it runs, and the exit status that its trials add up to."""

from argparse import Namespace

from cpmodel.cli.exits import Exit, most_severe
from cpmodel.cli.notes import note
from cpmodel.cli.progress import ProgressBar
from cpmodel.cli.validate_report import (
    CaseRows,
    fault_in_brief,
    fault_in_full,
    findings_in_brief,
    findings_in_full,
)
from cpmodel.game.errors import InputError
from cpmodel.tasks.validate.report import Outcome, Trial
from cpmodel.writing.output import Output

_FAULTS_IN_FULL = 3  # Each later fault gets only a line.


class Listener:
    """Hears of each trial and damaged board as it comes.

    A fault is printed in two parts: the fault itself, and then the findings about it. Shrinking comes between
    the two, so that stopping it loses no fault.

    Attributes:
        status: The exit status so far.
    """

    def __init__(self, args: Namespace, output: Output, bar: ProgressBar, second_opinion: str) -> None:
        self.status = Exit.ANSWERED
        self._output = output
        self._bar = bar
        self._second_opinion = second_opinion
        self._prints_faults = args.format == "pretty"
        self._writes_a_file = args.output is not None
        self._rows = CaseRows(has_errors=args.keep_going) if args.format == "csv" else None
        self._faults_printed = 0
        if self._rows and not output.is_terminal:
            output.encoding = "utf-8"  # The names of cases must come through.

    def on_shrink(self, fault: Trial) -> None:
        if self._prints_faults:
            self._print_fault(fault)
        # A record must wait for the shrunk board, and an unfinished file is removed. So a note stands in.
        if not self._prints_faults or self._writes_a_file:
            self._bar.hide()
            note(f"{fault_in_brief(fault)}; shrinking {fault.result.board.line}")

    def on_trial(self, trial: Trial) -> None:
        if self._rows:
            self._print([self._rows.of_trial(trial)])
        if not trial.passed:
            status = Exit.UNFINISHED if trial.outcome is Outcome.UNCHECKED else Exit.FAULT_FOUND
            self.status = most_severe(self.status, status)
            if self._prints_faults:
                if trial.shrunk is None:  # Otherwise `on_shrink` has printed it.
                    self._print_fault(trial)
                self._print_findings(trial)
        self._bar.advance(1)

    def on_error(self, error: InputError) -> None:
        note(error)
        if self._rows:
            self._print([self._rows.of_error(error)])
        self.status = most_severe(self.status, Exit.BAD_INPUT)

    @property
    def _is_latest_fault_in_full(self) -> bool:
        return self._faults_printed <= _FAULTS_IN_FULL

    def _print_fault(self, fault: Trial) -> None:
        # An empty line follows each full fault, but the brief ones stand together.
        follows_full_fault = self._is_latest_fault_in_full
        self._faults_printed += 1
        if self._is_latest_fault_in_full:
            text = fault_in_full(fault, self._second_opinion)
        else:
            text = fault_in_brief(fault)
        self._print([text], spaced=follows_full_fault)

    def _print_findings(self, fault: Trial) -> None:
        if self._is_latest_fault_in_full:
            self._print(findings_in_full(fault, self._second_opinion))
        else:
            self._print(findings_in_brief(fault))

    def _print(self, records: list[str], spaced: bool = False) -> None:
        if self._output.is_terminal:
            self._bar.hide()
        self._output.write_records(records, spaced=spaced)
