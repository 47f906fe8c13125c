"""`Assumption`: what follows from one candidate by singles, locked candidates and the rules.

It propagates to a fixed point, or to a dead end. If asked to, it keeps a log of each removal with its cause,
from which `stories` picks those that the dead end rests on.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cpmodel.game.digit_sets import digits_in
from cpmodel.techniques.bit_sets import highest_member, members, members_descending, set_of
from cpmodel.techniques.conditions import Condition
from cpmodel.techniques.houses import Houses, NamedHouse
from cpmodel.techniques.position import DIGIT_BIT, Position
from cpmodel.techniques.sweeps import DiagramSweep, SumSweep
from cpmodel.techniques.ways import Ways

_CACHED_VERDICTS = 2000  # A judge remembers this many.
_MOST_LOCKED_PLACES = 4  # More places of a digit in a house seldom have a peer in common.


class Verdict(NamedTuple):
    """What one rule makes of the candidates.

    Attributes:
        losses: Each of its cells that loses digits, with the set of those digits.
        required: Each digit that it needs in a cell which is still open, with the set of its places.
    """

    losses: list[tuple[int, int]]
    required: list[tuple[int, int]]


class Judge:
    """Says what a condition leaves of the candidates, by its table of ways or else by a sweep.

    Attributes:
        condition: The condition.
        method: The table or the sweep.
        has_table: Whether it is a table.
        is_simple: Whether it is the table of one condition, which is quick to ask and easy to follow.
        cell_set: The set of its cells.
        houses: Each house that holds several of those cells, with the cells that it shares and its others.
    """

    def __init__(self, condition: Condition, method: Ways | DiagramSweep | SumSweep, houses: Houses) -> None:
        self.condition = condition
        self.method = method
        self.has_table = isinstance(method, Ways)
        self.is_simple = isinstance(method, Ways) and len(method.group) == 1
        self.cell_set = set_of(condition.cells)
        self.houses = [
            (house, members(house.cells & self.cell_set), members(house.cells & ~self.cell_set))
            for house in houses.all
            if (house.cells & self.cell_set).bit_count() > 1 and house.cells & ~self.cell_set
        ]
        self._verdicts: dict[tuple[int, ...], Verdict | None] = {}

    def verdict(self, masks: Sequence[int], needs: Sequence[tuple[int, int]]) -> Verdict | None:
        """Return the verdict, or None if the condition can't be kept.

        Args:
            masks: The candidates of every cell.
            needs: Each digit that a house needs among the condition's cells, with the set of its places.
        """
        key = (*[masks[cell] for cell in self.condition.cells], *[part for need in needs for part in need])
        if key not in self._verdicts:
            if len(self._verdicts) == _CACHED_VERDICTS:
                self._verdicts.clear()
            self._verdicts[key] = self._new_verdict(masks, needs)
        return self._verdicts[key]

    def _new_verdict(self, masks: Sequence[int], needs: Sequence[tuple[int, int]]) -> Verdict | None:
        """Work out a verdict. Only a table heeds the needs of houses, and finds required digits."""
        cells = self.condition.cells
        if isinstance(self.method, Ways):
            table = self.method
            ways = table.within(masks)
            for digit, places in needs:
                ways &= table.with_digit_among(places, digit)
            if not ways:
                return None
            left = {cell: masks[cell] ^ table.unused_digits(ways, cell, masks[cell]) for cell in cells}
            required = [
                digit for digit, others in enumerate(table.with_digit_anywhere) if ways & others == ways
            ]
        else:
            supported = self.method.left(masks)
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
        return Verdict(losses, places_of_required)


class Judges:
    """The judges of a position.

    Attributes:
        all: Every judge.
        of_cell: For each cell, the judges that read it.
    """

    def __init__(self, judges: Sequence[Judge], area: int) -> None:
        self.all = judges
        self.of_cell: list[list[Judge]] = [[] for _ in range(area)]
        for judge in judges:
            for cell in judge.condition.cells:
                self.of_cell[cell].append(judge)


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
        judge: The rule that it is about, if there is one.
        needs: The houses that need a digit among that rule's cells, each with the digit and its places.
    """

    cause: Cause
    digit: int = 0
    places: int = 0
    house: NamedHouse | None = None
    judge: Judge | None = None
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
        self, position: Position, masks: Sequence[int], places: Sequence[int], judges: Judges
    ) -> None:
        self.masks = list(masks)
        self.places = list(places)
        self.log: list[Removal] | None = None
        self._judges = judges
        self._peers = position.peers
        self._houses = position.houses
        self._new_singles = deque[int]()
        self._new_pairs = deque[int]()
        self._digits_to_scan = 0
        self._digits_to_lock = 0
        # These are sets that keep their order. The judges that aren't simple wait until all else is done.
        self._waiting_simple: dict[Judge, None] = {}
        self._waiting_others: dict[Judge, None] = {}

    def use_judges(self, judges: Judges) -> None:
        """Go on with other judges, of which the new ones have yet to give a verdict."""
        if judges is not self._judges:
            earlier = set(self._judges.all)
            self._judges = judges
            self.consult(judge for judge in judges.all if judge not in earlier)

    def consult(self, judges: Iterable[Judge]) -> None:
        """Have the next propagation ask these judges, even if their cells don't change."""
        for judge in judges:
            (self._waiting_simple if judge.is_simple else self._waiting_others)[judge] = None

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
        self.consult(self._judges.of_cell[cell])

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
                self._ask_first_of(self._waiting_simple)
            elif self._digits_to_lock:
                digit = self._digits_to_lock.bit_length()
                self._digits_to_lock ^= DIGIT_BIT[digit]
                self._lock(digit)
            elif self._new_pairs:
                self._pair_up(self._new_pairs.popleft())
            elif self._waiting_others:
                self._ask_first_of(self._waiting_others)
            else:
                return

    def _remove_from(self, cells: int, event: Event) -> None:
        """Take an event's digit from a set of cells."""
        for cell in members_descending(cells & self.places[event.digit]):
            self.remove(cell, DIGIT_BIT[event.digit], event)

    def _seeing_all(self, places: int) -> int:
        """Return the set of the cells that see every one of a set of cells."""
        seeing = -1
        for cell in members_descending(places):
            seeing &= self._peers[cell]
        return seeing

    def _scan_for_last_places(self, digit: int) -> None:
        for house in self._houses.all:
            places = self.places[digit] & house.cells
            if places & (places - 1):  # Clearing the lowest member leaves another.
                continue
            if not places:
                raise DeadEndError(Event(Cause.LAST_PLACE, digit, 0, house))
            cell = highest_member(places)
            if self.masks[cell] != DIGIT_BIT[digit]:
                self.remove(cell, ~DIGIT_BIT[digit], Event(Cause.LAST_PLACE, digit, places, house))

    def _lock(self, digit: int) -> None:
        """Remove a digit from the cells that see all its places in a house, and alert the rules there."""
        for house in self._houses.all:
            places = self.places[digit] & house.cells
            if not places & (places - 1):
                continue
            if places.bit_count() <= _MOST_LOCKED_PLACES:
                seeing = self._seeing_all(places) & self.places[digit]
                if seeing:
                    self._remove_from(seeing, Event(Cause.LOCKED, digit, places, house))
            for judge in self._judges.of_cell[highest_member(places)]:
                if judge.has_table and not places & ~judge.cell_set and house.cells & ~judge.cell_set:
                    self.consult([judge])

    def _pair_up(self, cell: int) -> None:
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

    def _ask_first_of(self, waiting: dict[Judge, None]) -> None:
        """Act on the verdict of the judge that has waited longest."""
        judge = next(iter(waiting))
        needs = self._needs_of_houses(judge) if judge.has_table else []
        verdict = judge.verdict(self.masks, [(digit, places) for _, digit, places in needs])
        event = Event(Cause.NO_ROOM, judge=judge, needs=needs)
        if verdict is None:
            raise DeadEndError(event)
        for cell, digits in verdict.losses:
            self.remove(cell, digits, event)
        del waiting[judge]  # Its own removals would not change its verdict.
        for digit, places in verdict.required:
            seeing = self._seeing_all(places) & self.places[digit]
            if seeing:
                self._remove_from(seeing, Event(Cause.REQUIRED, digit, places, judge=judge, needs=needs))

    def _needs_of_houses(self, judge: Judge) -> list[tuple[NamedHouse, int, int]]:
        """Return each house and digit whose places, of which there are several, all lie within a rule."""
        needs = []
        for house, inner_cells, outer_cells in judge.houses:
            digits = 0
            for cell in inner_cells:
                digits |= self.masks[cell]
            for cell in outer_cells:
                digits &= ~self.masks[cell]
            for digit in digits_in(digits):
                places = self.places[digit] & house.cells
                if places & (places - 1):
                    needs.append((house, digit, places))
        return needs
