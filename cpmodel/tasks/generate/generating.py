"""`generate`: distinct random grids."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from cpmodel.game.board import Board, boards_of, with_clue
from cpmodel.game.errors import InputError, whole_number
from cpmodel.game.ruleset import Rules, RuleSet
from cpmodel.game.seeds import seeded
from cpmodel.tasks.arguments import as_board
from cpmodel.tasks.generate.bases import find_bases, list_bases
from cpmodel.tasks.generate.expansion import Page, pages
from cpmodel.tasks.generate.symmetry import Symmetry

# About a tenth of a second's worth, or one. It is a table so that a seed gives the same grids everywhere.
DEFAULT_BASES = {4: 6, 5: 32, 6: 32, 7: 20, 8: 20, 9: 16, 10: 8, 11: 4, 12: 4}
MAX_BASES = 1_000_000  # they are held in memory
_QUICK_COUNT = 10_000  # bases that are listed in about a second
# Too many to count here. The figures are Russell's (2×4 boxes), and Felgenhauer and Jarvis's (3×3).
_ALL_GRIDS = {8: 29_136_487_207_403_520, 9: 6_670_903_752_021_072_936_960}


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
    board = fixed_cells(size, first, fix, rules)
    return _grids(board.ruleset, generate_pages(count, board, bases, seeded(seed)))


def _grids(ruleset: RuleSet, made: Iterable[Page]) -> Iterator[Board]:
    for page in made:
        for labels, count in page.copies:
            cells = page.cells[: count * ruleset.geometry.area]
            yield from boards_of(ruleset, cells.translate(bytes.maketrans(page.free_digits, labels)))


def fixed_cells(size: int | None, first: int | None, fix: Board | None, rules: Rules = ()) -> Board:
    board = Board.empty(size, rules=rules) if fix is None else as_board(fix, rules)
    if size not in (None, board.size):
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
    bases: int | None,
    random: Random,
    on_found: Callable[[int], object] | None = None,
) -> Iterator[Page]:
    """The bases are found at once, so a request that can't be met is refused before any grid is out."""
    count = whole_number("the number of grids", count, least=1)
    default = DEFAULT_BASES.get(board.size, 1)
    wanted = min(count, default if bases is None else whole_number("bases", bases, least=1))
    symmetry = Symmetry(board)
    needed = -(-count // symmetry.family_size)
    if max(wanted, needed) > MAX_BASES:
        _check_enough(count, board, _known_total(board, symmetry))
        raise InputError(
            f"that takes {max(wanted, needed):,} base grids, and the limit is {MAX_BASES:,}, "
            f"which give {MAX_BASES * symmetry.family_size:,} grids"
        )
    found = find_bases(symmetry, wanted, needed, random, on_found)
    _check_enough(count, board, len(found) * symmetry.family_size)
    return pages(found, symmetry, count, random)


def _known_total(board: Board, symmetry: Symmetry) -> int | None:
    if board.size in _ALL_GRIDS and board.clue_count <= 1 and not board.rules:
        return _ALL_GRIDS[board.size] // (board.size if board.clue_count else 1)
    if board.size > 9:
        return None
    bases = len(list_bases(symmetry, _QUICK_COUNT))
    return bases * symmetry.family_size if bases < _QUICK_COUNT else None


def _check_enough(count: int, board: Board, total: int | None) -> None:
    under_rules = " under these rules" if board.rules else ""
    if total == 0:
        cause = "the fixed cells can't be completed" if board.clue_count else "there is no grid"
        raise InputError(cause + under_rules)
    if total is not None and total < count:
        which = "with these fixed cells" if board.clue_count else f"of size {board.size}"
        which += under_rules
        raise InputError(f"{count} grids were asked for, but the number of grids {which} is {total}")
