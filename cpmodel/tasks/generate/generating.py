"""`generate`: distinct random grids."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from cpmodel.game.board import Board, boards_of, with_clue
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.ruleset import Rules, RuleSet
from cpmodel.game.seeds import seeded_random
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.generate.arithmetic import divide_rounding_up
from cpmodel.tasks.generate.bases import find_bases, list_bases
from cpmodel.tasks.generate.expansion import Page, expand_bases
from cpmodel.tasks.generate.symmetries import Symmetries

# As many bases as CP-SAT finds in about a tenth of a second, by size. Larger boards get one. This is a table
# and not a time, so that a seed gives the same grids on every machine.
_DEFAULT_BASE_COUNTS = {4: 6, 5: 32, 6: 32, 7: 20, 8: 20, 9: 16, 10: 8, 11: 4, 12: 4}
_MAX_BASES = 1_000_000  # They are all held in memory.
_QUICK_LISTING_LIMIT = 10_000  # Up to 9×9, so many bases are listed in about a second.
# The classic grids of these sizes are too many to count here. The figures are Russell's (2×4 boxes), and
# Felgenhauer and Jarvis's (3×3).
_CLASSIC_GRID_COUNTS = {8: 29_136_487_207_403_520, 9: 6_670_903_752_021_072_936_960}


def generate(
    count: int,
    *,
    size: int | None = None,
    first: int | None = None,
    fix: Board | None = None,
    seed: int | None = None,
    bases: int | None = None,
    rules: Rules = (),
) -> Iterator[Board]:
    """Make distinct random grids. `write_grids` is many times as fast where they go to a file.

    Args:
        count: How many grids.
        size: The cells in a row: 9, unless `fix` or the rules' layout has another size.
        first: The digit that every grid has in r1c1.
        fix: A board whose clues every grid keeps.
        seed: A number, 0 or more, that repeats the run.
        bases: How many of the grids CP-SAT finds. Their symmetries give the rest.
        rules: Lines such as "diagonal", which every grid keeps.

    Returns:
        The grids, lazily.

    Raises:
        InputError: If fewer grids exist, or an argument is not valid.
    """
    board = board_of_fixed_cells(size, first, fix, rules)
    pages = generate_pages(count, board, bases, seeded_random(seed))
    return _grids_of_pages(pages, board.ruleset)


def _grids_of_pages(pages: Iterable[Page], ruleset: RuleSet) -> Iterator[Board]:
    for page in pages:
        for labels, grid_count in page.copies:
            cells = page.cells[: grid_count * ruleset.geometry.area]
            yield from boards_of(ruleset, cells.translate(bytes.maketrans(page.free_digits, labels)))


def board_of_fixed_cells(size: int | None, first: int | None, fix: Board | None, rules: Rules = ()) -> Board:
    """Return the board that every grid must complete, given these arguments of `generate`.

    Raises:
        InputError: If the arguments contradict each other, or two fixed cells clash.
    """
    board = Board.empty(size, rules=rules) if fix is None else as_board(fix, rules)
    if size is not None and size != board.size:
        raise InputError(f"the size is {size}, but the fixed cells are on a {board.geometry} board")
    if first is not None:
        if whole_number("the first digit", first, least=1) > board.size:
            raise InputError(f"the first digit must be 1 to {board.size}, not {first}")
        if board.cells[0] not in (0, first):
            raise InputError(f"the first digit is {first}, but r1c1 is fixed to {board.cells[0]}")
        board = with_clue(board, 0, first)
    if clash := board.clash():
        raise InputError(f"the fixed cells can't be completed: {clash}")
    return board


def generate_pages(
    count: int,
    board: Board,
    base_count: int | None,
    random: Random,
    on_bases_found: Callable[[int], object] | None = None,
) -> Iterator[Page]:
    """Return pages that hold `count` distinct completions of the board.

    The pages come lazily, but the bases are found at once. So a request that can't be met is refused before
    any grid is out.

    Args:
        count: How many grids.
        board: The fixed cells and the rules.
        base_count: How many bases to find, or None for the default. More are found if they are needed.
        random: The source of every random choice.
        on_bases_found: Called now and then with how many more bases have been found.

    Raises:
        InputError: If fewer grids exist, or they would take too many bases.
    """
    count = whole_number("the number of grids", count, least=1)
    if base_count is None:
        base_count = _DEFAULT_BASE_COUNTS.get(board.size, 1)
    wanted_bases = min(count, whole_number("bases", base_count, least=1))
    symmetries = Symmetries(board)
    needed_bases = divide_rounding_up(count, symmetries.family_size)

    if max(wanted_bases, needed_bases) > _MAX_BASES:
        # If so many grids don't even exist, that is the better reason to give.
        existing_grids = _count_grids_quickly(board, symmetries)
        if existing_grids is not None:
            _check_enough_grids(count, existing_grids, board)
        raise InputError(
            f"that takes {max(wanted_bases, needed_bases):,} base grids, and the limit is {_MAX_BASES:,}, "
            f"which give {_MAX_BASES * symmetries.family_size:,} grids"
        )
    bases = find_bases(symmetries, wanted_bases, needed_bases, random, on_bases_found)
    # There are too few bases only if these are all, and then their families hold every grid.
    _check_enough_grids(count, len(bases) * symmetries.family_size, board)
    return expand_bases(bases, symmetries, count, random)


def _count_grids_quickly(board: Board, symmetries: Symmetries) -> int | None:
    """Return the number of the board's completions, or None if it is neither known nor quick to find."""
    if board.size in _CLASSIC_GRID_COUNTS and not board.rules:
        if board.clue_count == 0:
            return _CLASSIC_GRID_COUNTS[board.size]
        if board.clue_count == 1:  # Each digit stands in a given cell equally often.
            return _CLASSIC_GRID_COUNTS[board.size] // board.size
    if board.size > 9:
        return None
    base_count = len(list_bases(symmetries, _QUICK_LISTING_LIMIT))
    return base_count * symmetries.family_size if base_count < _QUICK_LISTING_LIMIT else None


def _check_enough_grids(count: int, existing_grids: int, board: Board) -> None:
    """Refuse a request for `count` grids if the board has fewer."""
    under_rules = " under these rules" if board.rules else ""
    if existing_grids == 0:
        cause = "the fixed cells can't be completed" if board.clue_count else "there is no grid"
        raise InputError(cause + under_rules)
    if existing_grids < count:
        which = "with these fixed cells" if board.clue_count else f"of size {board.size}"
        raise InputError(
            f"{count} grids were asked for, but the number of grids {which}{under_rules} is {existing_grids}"
        )
