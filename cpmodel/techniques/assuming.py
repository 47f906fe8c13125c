"""`Assumption`: what follows from one candidate by singles, locked candidates and the rules.

It propagates to a fixed point, or to a dead end. Each rule has a `Propagator`, which is queued whenever one
of its cells changes. If asked to, an assumption keeps a log of each removal with its cause, from which
`refutations` picks those that the dead end rests on.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import highest_member, members, members_descending, set_of
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.filters import DiagramFilter, SumFilter
from cpmodel.techniques.houses import Houses, NamedHouse
from cpmodel.techniques.position import DIGIT_BIT, Position
from cpmodel.techniques.tables import Table

_CACHED_PRUNINGS = 2000  # A propagator remembers this many.
_MOST_LOCKED_PLACES = 4  # More places of a digit in a house seldom have a peer in common.


class Pruning(NamedTuple):
    """What one run of a propagator finds.

    Attributes:
        losses: Each of the rule's cells that loses digits, with the set of those digits.
        required: Each digit that the rule needs in a cell which is still open, with the set of its places.
    """

    losses: list[tuple[int, int]]
    required: list[tuple[int, int]]


class Propagator:
    """Prunes the candidates of a condition's cells, by its table or else by a filter.

    Attributes:
        condition: The condition.
        method: The table or the filter.
        has_table: Whether it is a table.
        is_simple: Whether it is the table of one condition, which is quick to run and easy to follow.
        cell_set: The set of its cells.
        houses: Each house that holds several of those cells, with its cells inside the rule and outside.
    """

    def __init__(
        self, condition: Condition, method: Table | DiagramFilter | SumFilter, houses: Houses
    ) -> None:
        self.condition = condition
        self.method = method
        self.has_table = isinstance(method, Table)
        self.is_simple = isinstance(method, Table) and len(method.group) == 1
        self.cell_set = set_of(condition.cells)
        self.houses = [
            (house, members(house.cells & self.cell_set), members(house.cells & ~self.cell_set))
            for house in houses.all
            if (house.cells & self.cell_set).bit_count() > 1 and house.cells & ~self.cell_set
        ]
        self._prunings: dict[tuple[int, ...], Pruning | None] = {}

    def prune(self, masks: Sequence[int], needs: Sequence[tuple[int, int]]) -> Pruning | None:
        """Return what the condition prunes, or None if the condition can't be kept.

        Args:
            masks: The candidates of every cell.
            needs: Each digit that a house needs among the condition's cells, with the set of its places.
        """
        key = (*[masks[cell] for cell in self.condition.cells], *[part for need in needs for part in need])
        if key not in self._prunings:
            if len(self._prunings) == _CACHED_PRUNINGS:
                self._prunings.clear()
            self._prunings[key] = self._new_pruning(masks, needs)
        return self._prunings[key]

    def _new_pruning(self, masks: Sequence[int], needs: Sequence[tuple[int, int]]) -> Pruning | None:
        """Work out a pruning afresh. Only a table heeds the needs of houses, and finds required digits."""
        cells = self.condition.cells
        if isinstance(self.method, Table):
            table = self.method
            ways = table.within(masks)
            for digit, places in needs:
                ways &= table.with_digit_among(places, digit)
            if not ways:
                return None
            left = {cell: masks[cell] ^ table.unused_digits(ways, cell, masks[cell]) for cell in cells}
            required = [
                digit for digit, with_it in enumerate(table.with_digit_anywhere) if ways & with_it == ways
            ]
        else:
            supported = self.method.supported_digits(masks)
            if supported is None:
                return None
            left = supported
            required = []

        losses = [(cell, masks[cell] ^ left[cell]) for cell in cells if left[cell] != masks[cell]]
        known_digits = set(left.values())
        places_of_required = [
            (digit, set_of(cell for cell in cells if left[cell] & DIGIT_BIT[digit]))
            for digit in required
            if DIGIT_BIT[digit] not in known_digits
        ]
        return Pruning(losses, places_of_required)


class Propagators:
    """The propagators of a position.

    Attributes:
        all: Every propagator.
        of_cell: For each cell, the propagators that read it.
    """

    def __init__(self, propagators: Sequence[Propagator], area: int) -> None:
        self.all = propagators
        self.of_cell: list[list[Propagator]] = [[] for _ in range(area)]
        for propagator in propagators:
            for cell in propagator.condition.cells:
                self.of_cell[cell].append(propagator)


class Cause(Enum):
    """Why candidates are removed."""

    ASSUMED = auto()  # The cell is assumed to have another digit.
    SINGLE = auto()  # A peer has only this digit left.
    LAST_PLACE = auto()  # The cell is the last place of another digit in a house.
    LOCKED = auto()  # The cell sees every place of the digit in a house.
    PAIR = auto()  # Two other cells of a house have only the same two digits left.
    NO_ROOM = auto()  # A rule can't be kept with the candidate.
    REQUIRED = auto()  # The cell sees every place of a digit that a rule needs.


class Event(NamedTuple):
    """A cause of removals, or of a dead end.

    Attributes:
        cause: Its kind.
        digit: The digit that it is about, if there is one.
        places: The set of the cells in which that digit must be, or the cells of a pair.
        house: The house that it is about, if there is one.
        propagator: The rule that it is about, if there is one.
        needs: The houses that need a digit among that rule's cells, each with the digit and its places.
    """

    cause: Cause
    digit: int = 0
    places: int = 0
    house: NamedHouse | None = None
    propagator: Propagator | None = None
    needs: Sequence[tuple[NamedHouse, int, int]] = ()


class Removal(NamedTuple):
    """An entry of the log: an event takes a set of digits from a cell."""

    event: Event
    cell: int
    digits: int


class DeadEndError(Exception):
    """Propagation has failed.

    Attributes:
        event: The rule that can't be kept, or the digit that has no place in a house. It is None if the last
            removal has left its cell no digit.
    """

    def __init__(self, event: Event | None) -> None:
        super().__init__()
        self.event = event


class Assumption:
    """Candidates that shrink as the consequences of an assumption are drawn.

    Attributes:
        masks: For each cell, the set of its digits. A filled cell has its own.
        places: For each digit, the set of the cells that may have it, filled or not.
        log: Each removal so far, or None if no log is kept.
    """

    def __init__(
        self, position: Position, masks: Sequence[int], places: Sequence[int], propagators: Propagators
    ) -> None:
        self.masks = list(masks)
        self.places = list(places)
        self.log: list[Removal] | None = None
        self._propagators = propagators
        self._peers = position.peers
        self._houses = position.houses
        self._new_singles = deque[int]()
        self._new_pairs = deque[int]()
        # These are the sets of the digits that have lost a place since each was last looked at.
        self._digits_to_scan = 0
        self._digits_to_lock = 0
        # These queues hold each propagator once. Those that aren't simple wait until all else is done.
        self._waiting_simple: dict[Propagator, None] = {}
        self._waiting_others: dict[Propagator, None] = {}

    def use_propagators(self, propagators: Propagators) -> None:
        """Change to another list of propagators, and queue those that are new."""
        if propagators is not self._propagators:
            earlier = set(self._propagators.all)
            self._propagators = propagators
            self.enqueue(propagator for propagator in propagators.all if propagator not in earlier)

    def enqueue(self, propagators: Iterable[Propagator]) -> None:
        """Queue these propagators for the next propagation, even if their cells don't change."""
        for propagator in propagators:
            (self._waiting_simple if propagator.is_simple else self._waiting_others)[propagator] = None

    def remove(self, cell: int, digits: int, event: Event) -> None:
        """Take some digits from a cell, as far as it has them. Raise DeadEndError if none is left."""
        digits &= self.masks[cell]
        if not digits:
            return
        if self.log is not None:
            self.log.append(Removal(event, cell, digits))
        left = self.masks[cell] = self.masks[cell] ^ digits
        if not left:
            raise DeadEndError(None)
        for digit in digits_in(digits):
            self.places[digit] ^= 1 << cell
        self._digits_to_scan |= digits
        self._digits_to_lock |= digits
        if left.bit_count() == 1:
            self._new_singles.append(cell)
        elif left.bit_count() == 2:
            self._new_pairs.append(cell)
        self.enqueue(self._propagators.of_cell[cell])

    def propagate(self) -> None:
        """Draw consequences, the simplest first, until there are no more. Raise DeadEndError if they fail."""
        while True:
            if self._new_singles:
                cell = self._new_singles.popleft()
                digit = self.masks[cell].bit_length()
                self._remove_from(self._peers[cell], Event(Cause.SINGLE, digit, 1 << cell))
            elif self._digits_to_scan:
                digit = self._digits_to_scan.bit_length()
                self._digits_to_scan ^= DIGIT_BIT[digit]
                self._scan_for_last_places(digit)
            elif self._waiting_simple:
                self._run_first_of(self._waiting_simple)
            elif self._digits_to_lock:
                digit = self._digits_to_lock.bit_length()
                self._digits_to_lock ^= DIGIT_BIT[digit]
                self._apply_locked_candidates(digit)
            elif self._new_pairs:
                self._apply_naked_pairs(self._new_pairs.popleft())
            elif self._waiting_others:
                self._run_first_of(self._waiting_others)
            else:
                return

    def _remove_from(self, cells: int, event: Event) -> None:
        """Take an event's digit from a set of cells."""
        for cell in members_descending(cells & self.places[event.digit]):
            self.remove(cell, DIGIT_BIT[event.digit], event)

    def _seeing_all(self, places: int) -> int:
        """Return the set of the cells that see every one of a set of cells."""
        seeing = -1  # Every bit of this is set.
        for cell in members_descending(places):
            seeing &= self._peers[cell]
        return seeing

    def _scan_for_last_places(self, digit: int) -> None:
        """Fill in a digit's hidden singles. Raise DeadEndError if a house has no place for it."""
        for house in self._houses.all:
            places = self.places[digit] & house.cells
            if places.bit_count() > 1:
                continue
            if not places:
                raise DeadEndError(Event(Cause.LAST_PLACE, digit, 0, house))
            cell = highest_member(places)
            if self.masks[cell] != DIGIT_BIT[digit]:
                self.remove(cell, ~DIGIT_BIT[digit], Event(Cause.LAST_PLACE, digit, places, house))

    def _apply_locked_candidates(self, digit: int) -> None:
        """Apply locked candidates for a digit, and queue each rule that has all its places in a house."""
        for house in self._houses.all:
            places = self.places[digit] & house.cells
            if places.bit_count() <= 1:
                continue
            if places.bit_count() <= _MOST_LOCKED_PLACES:
                seeing = self._seeing_all(places) & self.places[digit]
                if seeing:
                    self._remove_from(seeing, Event(Cause.LOCKED, digit, places, house))
            for propagator in self._propagators.of_cell[highest_member(places)]:
                # A rule that covers the whole house learns nothing from what the house needs.
                outside_rule = house.cells & ~propagator.cell_set
                if propagator.has_table and outside_rule and not places & outside_rule:
                    self.enqueue([propagator])

    def _apply_naked_pairs(self, cell: int) -> None:
        """If a peer has the same two digits as this cell, remove both from the cells that see the two."""
        digits = digits_in(self.masks[cell])
        if len(digits) != 2:
            return
        low, high = digits
        for other in members_descending(self._peers[cell] & self.places[low] & self.places[high]):
            if self.masks[other] == self.masks[cell]:
                pair = (1 << cell) | (1 << other)
                event = Event(Cause.PAIR, places=pair)
                for third in members_descending(
                    self._seeing_all(pair) & (self.places[low] | self.places[high])
                ):
                    self.remove(third, self.masks[cell], event)

    def _run_first_of(self, waiting: dict[Propagator, None]) -> None:
        """Run the propagator that has waited longest in a queue, and apply what it finds."""
        propagator = next(iter(waiting))
        needs = self._needs_of_houses(propagator) if propagator.has_table else []
        pruning = propagator.prune(self.masks, [(digit, places) for _, digit, places in needs])
        event = Event(Cause.NO_ROOM, propagator=propagator, needs=needs)
        if pruning is None:
            raise DeadEndError(event)
        for cell, digits in pruning.losses:
            self.remove(cell, digits, event)
        del waiting[propagator]  # Its own removals queued it again, but it would find nothing new.
        for digit, places in pruning.required:
            seeing = self._seeing_all(places) & self.places[digit]
            if seeing:
                self._remove_from(
                    seeing, Event(Cause.REQUIRED, digit, places, propagator=propagator, needs=needs)
                )

    def _needs_of_houses(self, propagator: Propagator) -> list[tuple[NamedHouse, int, int]]:
        """Return each house and digit whose places, of which there are several, all lie within a rule."""
        needs = []
        for house, inner_cells, outer_cells in propagator.houses:
            digits = 0
            for cell in inner_cells:
                digits |= self.masks[cell]
            for cell in outer_cells:
                digits &= ~self.masks[cell]
            for digit in digits_in(digits):
                places = self.places[digit] & house.cells
                if places.bit_count() > 1:
                    needs.append((house, digit, places))
        return needs
