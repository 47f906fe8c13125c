"""A hint toward a known grid: the entries that differ from it, or the logic that leads to its next digit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cpmodel.game.board import Board
from cpmodel.game.deadline import Deadline
from cpmodel.game.digit_sets import digits_in
from cpmodel.tasks.hint.answer import Hint, entry_name, wrong_entries_picture
from cpmodel.tasks.rate import step_of
from cpmodel.techniques.catalogue import GRADES, TECHNIQUES, Technique, easiest_steps
from cpmodel.techniques.position import Deduction, Position
from cpmodel.writing.pretty import board_picture, pencil_picture

Move = tuple[Technique, Deduction]  # A step of the solution, before it is put into words.


def hint_with_wrong_entries(board: Board, filled: Board, solution: Board) -> Hint:
    """Name the digits of `filled`, which is the board with its entries, that differ from the solution."""
    wrong = tuple(
        entry_name(board, cell, digit)
        for cell, digit in enumerate(filled.cells)
        if digit not in (0, solution.cells[cell])
    )
    found = Hint(board, "wrong", wrong, filled=filled)
    return replace(found, picture=wrong_entries_picture(found))


def hint_with_steps(
    board: Board, filled: Board, solution: Board, moves: list[Move], deadline: Deadline
) -> Hint:
    """Put into words the moves from `filled`, the board with its right entries, to the next digit."""
    position = Position(filled, solution, deadline)
    steps = tuple(step_of(position, *move) for move in moves)
    removed = {choice for _, deduction in moves for choice in deduction.remove}
    if removed:
        pencil_marks = [
            {digit: (cell, digit) in removed for digit in digits_in(mask)}
            for cell, mask in enumerate(position.masks())
        ]
        marks_picture = pencil_picture(filled, pencil_marks, labelled=True)
        picture = f"The pencil marks in parentheses can go.\n{marks_picture}"
    else:
        _, placement = moves[-1]
        picture = board_picture(board, filled, marked=dict(placement.place), labelled=True)
    _, first_deduction = moves[0]
    nudge = f"look at {_house_to_look_at(position, first_deduction)} ({steps[0].technique})"
    return Hint(board, "step", steps=steps, picture=picture, nudge=nudge)


def _house_to_look_at(position: Position, deduction: Deduction) -> str:
    """Name a house of a cell that the deduction changes: one that its reason names, or else a box."""
    cell, _ = (deduction.place or deduction.remove)[0]
    houses = position.houses.of_cell[cell]
    sentence = deduction.sentence()
    named_houses = [house for house in houses if re.search(rf"{re.escape(house.name)}\b", sentence)]
    boxes = [house for house in houses if house.is_box]
    return (named_houses or boxes or houses)[0].name


def moves_to_next_digit(
    filled: Board,
    solution: Board,
    deadline: Deadline,
    techniques: Sequence[Technique] = TECHNIQUES,
    *,
    assume_unique: bool = False,
) -> list[Move]:
    """Take the easiest steps until one places a digit, and then drop those that it doesn't rest on.

    There are no moves if these techniques place no digit. `assume_unique` is as in `easiest_steps`.
    """
    moves: list[Move] = []
    position = Position(filled, solution, deadline)
    for technique, deduction in easiest_steps(position, techniques, assume_unique=assume_unique):
        moves.append((technique, deduction))
        if deduction.place:
            break
    else:
        return []
    if any(technique.rating > GRADES["hard"] for technique, _ in moves):
        return moves  # Chains are too slow to find again and again.
    for skipped in reversed(range(len(moves) - 1)):
        shorter = _replay_without(Position(filled, solution, deadline), moves, skipped)
        if shorter is not None:
            moves = shorter
    return moves


def _replay_without(position: Position, moves: list[Move], skipped: int) -> list[Move] | None:
    """Play the moves again without the one at the index `skipped`. Return None if a later move needs it."""
    replayed = moves[:skipped]
    for _, deduction in replayed:
        position.apply(deduction)
    for technique, original in moves[skipped + 1 :]:
        # The same pattern may remove more candidates than it did, so it is known by its reason.
        matches = (
            deduction
            for deduction in technique.find(position)
            if deduction.reason == original.reason and deduction.place == original.place
        )
        found_again = next(matches, None)
        if found_again is None:
            return None
        replayed.append((technique, found_again))
        position.apply(found_again)
    return replayed
