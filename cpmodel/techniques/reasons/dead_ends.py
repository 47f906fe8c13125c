"""The words for a contradiction under rules: each consequence with its cause, and then the dead end."""

from cpmodel.game.board import Choice
from cpmodel.game.digit_sets import digits_in, mask_of
from cpmodel.techniques.assuming import Cause, Event
from cpmodel.techniques.bit_sets import highest_member, members
from cpmodel.techniques.position import DIGIT_BIT, listed
from cpmodel.techniques.reasons.names import name_of, rules_between
from cpmodel.techniques.reasons.phrases import Losses, losses_of
from cpmodel.techniques.refutations import Inference, Refutation
from cpmodel.techniques.scene import Scene, one_of
from cpmodel.techniques.tables import Table

_MOST_CELLS_RECALLED = 4  # At a dead end, the candidates of up to this many cells are named.


def dead_end(scene: Scene, refutation: Refutation) -> str:
    """Tell how an assumption fails, naming each rule that is used."""
    narrator = _Narrator(scene, refutation.assumed)
    inferences = list(refutation.inferences)
    last_inference = inferences.pop() if refutation.ending is None else None
    for inference in inferences:
        narrator.tell(inference)
    if last_inference is not None:
        ending = narrator.emptied_cell(last_inference)
    else:
        assert refutation.ending is not None
        ending = narrator.failure(refutation.ending)

    cell, digit = refutation.assumed
    opening = f"If {scene.name(cell)} is {digit}"
    if not narrator.facts:
        return f"{opening}, {ending}"
    in_turn = " in turn:" if len(narrator.facts) > 1 else ""
    return f"{opening}, then{in_turn} {'; '.join(narrator.facts)}. But then {ending}"


class _Narrator:
    """Puts a refutation into words. Like its reader, it knows only the removals that it has been through.

    Attributes:
        facts: The consequences so far, in words.
    """

    def __init__(self, scene: Scene, assumed: Choice) -> None:
        self.facts: list[str] = []
        self._first_masks = scene.masks
        self._masks = list(scene.masks)
        self._scene = Scene(scene.ruleset, self._masks)
        cell, digit = assumed
        self._masks[cell] = DIGIT_BIT[digit]
        self._filled = {cell}  # The reader has been told the digits of these cells.

    def tell(self, inference: Inference) -> None:
        """Add the words for one inference, if the reader wouldn't take it for granted."""
        event, scene = inference.event, self._scene
        if event.cause is Cause.ASSUMED:
            return
        if event.cause is Cause.SINGLE:
            self._tell_last_digit(highest_member(event.places))
        why = self._why(inference)
        losses = losses_of(inference.removed)
        for cell, lost in losses.items():
            self._masks[cell] &= ~lost

        if event.cause is Cause.SINGLE:  # What it takes from its row, column and box goes without saying.
            single = (highest_member(event.places), event.digit)
            losses = losses_of(
                lost for lost in inference.removed if rules_between(scene.ruleset, [(single, lost)])
            )
        if event.cause is Cause.LAST_PLACE:
            cell = highest_member(event.places)
            self._masks[cell] = DIGIT_BIT[event.digit]
            self._filled.add(cell)
            self.facts.append(f"{scene.state(cell)} ({why})")
        elif why:
            self.facts.append(f"{self._news(losses)} ({why})")

    def _tell_last_digit(self, cell: int) -> None:
        if cell not in self._filled:
            self._filled.add(cell)
            self.facts.append(f"{self._scene.state(cell)} (its last digit)")

    def _news(self, losses: Losses) -> str:
        """Say what each cell has left or what it has just lost, whichever is shorter."""
        cells_with: dict[str, list[int]] = {}
        for cell, lost in losses.items():
            left = self._masks[cell]
            if left.bit_count() == 1:
                self._filled.add(cell)
            news = one_of(left) if left.bit_count() <= lost.bit_count() else f"not {one_of(lost)}"
            cells_with.setdefault(news, []).append(cell)
        return ", and ".join(
            f"{self._scene.names(cells)} {'is' if len(cells) == 1 else 'are'} {news}"
            for news, cells in cells_with.items()
        )

    def _why(self, inference: Inference) -> str:
        """Return the cause of an inference, or "" if a digit just leaves its row, column or box."""
        event, scene = inference.event, self._scene
        places = members(event.places)
        if event.cause is Cause.NO_ROOM:
            return f"by {self._rule(event)}"
        if event.cause is Cause.LAST_PLACE and event.house:
            return f"the last place in {event.house.name}"

        # The other causes work through peers, and it may be a rule that makes the cells peers.
        clashes = [((place, digit), (cell, digit)) for cell, digit in inference.removed for place in places]
        if event.cause is Cause.PAIR:
            digit = inference.removed[0][1]
            clashes.append(((places[0], digit), (places[1], digit)))
        rules = rules_between(scene.ruleset, clashes)
        if event.cause is Cause.SINGLE:
            return f"by {listed(rules)}" if rules else ""
        if event.cause is Cause.PAIR:
            why = f"{scene.names(places)} hold {listed(digits_in(self._masks[places[0]]))}"
        else:
            who = event.house.name if event.house else self._rule(event) + ("," if event.needs else "")
            why = f"{who} needs {event.digit} in {scene.names(places, 'or')}"
        return f"{why}, and {listed(rules)} {'applies' if len(rules) == 1 else 'apply'}" if rules else why

    def _rule(self, event: Event) -> str:
        """Return the name of an event's rule, with the digits that houses need of it."""
        assert event.propagator is not None
        method = event.propagator.method
        conditions = method.group if isinstance(method, Table) else [event.propagator.condition]
        name = " together with ".join(name_of(self._scene, condition) for condition in conditions)
        digits_for: dict[str, list[int]] = {}
        for house, digit, _ in event.needs:
            digits_for.setdefault(house.name, []).append(digit)
        needs = [f"the {listed(digits)} of {house}" for house, digits in digits_for.items()]
        return f"{name}, which must hold {listed(needs)}" if needs else name

    def failure(self, event: Event) -> str:
        """Return the words for a rule that can't be kept, or for a digit without a place."""
        if event.house is not None:
            return f"{event.house.name} has no place for {event.digit}"
        assert event.propagator is not None
        words = f"{self._rule(event)}{',' if event.needs else ''} can't be kept"
        # The reader may not have noticed which digits the singles took from the rule's cells.
        untold = [
            cell
            for cell in event.propagator.condition.cells
            if self._masks[cell] != self._first_masks[cell] and cell not in self._filled
        ]
        return (
            f"{words}, as {self._scene.states(untold)}" if 0 < len(untold) <= _MOST_CELLS_RECALLED else words
        )

    def emptied_cell(self, inference: Inference) -> str:
        """Return the words for the last inference, which takes a cell's last digits."""
        scene = self._scene
        cell, digit = inference.removed[-1]
        if inference.event.cause is Cause.SINGLE:
            single = highest_member(inference.event.places)
            self._tell_last_digit(single)
            why = self._why(inference)
            if cell in self._filled:
                return f"{scene.names([single, cell])} are both {digit}, {_forbidden(why)}"
            if not why:
                return f"{scene.name(cell)} has no digit left"
        why = self._why(inference)
        lost = one_of(mask_of(digit for _, digit in inference.removed))
        if cell in self._filled:
            return f"that {lost} can't stand in {scene.name(cell)} ({why})"
        return f"{scene.name(cell)} loses {lost} ({why}) and has no digit left"


def _forbidden(why: str) -> str:
    return f"which is forbidden {why}" if why else "though they see each other"
