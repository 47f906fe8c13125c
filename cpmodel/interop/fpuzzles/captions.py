"""The rules in words, as a link shows them to the player.

A rule's own caption describes our picture of it. Where the pages show something else, it has another here.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby

from cpmodel.game.board import Board
from cpmodel.game.rules.contents import Digits, Quad
from cpmodel.game.rules.groups import Disjoint
from cpmodel.game.rules.lines import Entropic
from cpmodel.game.rules.rule import Rule
from cpmodel.game.rules.sums import Cage, Sum
from cpmodel.interop.fpuzzles.clutter import unclear_rules
from cpmodel.interop.fpuzzles.names import PENCIL_MARKS, german_gap

_CAPTION_OF_KEY = {
    "diagonal+": "A marked diagonal holds each digit once.",
    "diagonal-": "A marked diagonal holds each digit once.",
    "thermometer": "Digits rise along a grey thermometer, from its bulb.",
    "slowthermometer": "Digits never fall along a blue thermometer, from its bulb.",
    "palindrome": "A grey line with nothing at its ends reads the same backwards.",
    "betweenline": "The digits on a grey line with circles at its ends lie strictly between those two.",
    "nabner": "No two digits on a khaki line with no number are equal or consecutive.",
    "doublearrow": "The digits on a dark pink line sum to the same as the two in its circles.",
    "zipperline": (
        "On a lavender line, digits equally far from the middle have one sum, which a middle cell holds."
    ),
    "regionsumline": "The thick borders cut a light blue line into runs of one sum.",
    "maximum": "A shaded cell whose chevrons point outward is greater than all that share a side with it.",
    "minimum": "A shaded cell whose chevrons point inward is less than all that share a side with it.",
    "rowindexer": "A cell with a green outline in row N gives the row of its column's N.",
    "columnindexer": "A cell with a red outline in column N gives the column of its row's N.",
    "skyscraper": (
        "A clue in a rectangle counts the digits of its line that are greater than all before them."
    ),
}
_LARGEST_DECIMAL_DIGIT = 9


def rules_in_words(board: Board, key_of_rule: Mapping[Rule, str]) -> str:
    """Return the text that states the rules of a `board`. `key_of_rule` has those that stand under a key."""
    rules = board.ruleset.rules
    rules_of_caption = defaultdict(list)
    for rule in rules:
        rules_of_caption[_caption(rule, key_of_rule.get(rule, ""))].append(rule)

    # The caption of an extra region names its cells anyway.
    unclear = set(unclear_rules([rule for rule in rules if key_of_rule.get(rule) != "extraregion"]))
    keyed_sentences = []
    other_sentences = []
    for caption, captioned_rules in rules_of_caption.items():
        unclear_texts = "; ".join(rule.text for rule in captioned_rules if rule in unclear)
        sentence = (
            f"{caption} (These may be hard to make out: {unclear_texts}.)" if unclear_texts else caption
        )
        if all(rule in key_of_rule for rule in captioned_rules):
            keyed_sentences.append(sentence)
        else:
            other_sentences.append(sentence)

    sentences = [_sentence_on_houses(board), *keyed_sentences]
    if other_sentences:
        sentences += ["These rules hold too, but no checker enforces them:", *other_sentences]
    has_labels_of_digits = any(isinstance(rule, Digits | Quad) and rule not in key_of_rule for rule in rules)
    if has_labels_of_digits and board.size > _LARGEST_DECIMAL_DIGIT:
        sentences.append("In a small label, A stands for 10, B for 11, and so on.")
    return "\n".join(sentences)


def _sentence_on_houses(board: Board) -> str:
    layout = board.ruleset.layout
    if not layout.regions:
        return f"Each row and column holds the digits 1 to {board.size} once. There are no boxes."
    region = "box" if layout.box else "region"
    return f"Each row, column and {region} holds the digits 1 to {board.size} once."


def _caption(rule: Rule, key: str) -> str:
    """Return the sentence that explains a rule under this key, which is empty if the rule is only drawn."""
    match rule:
        case _ if key in _CAPTION_OF_KEY:
            return _CAPTION_OF_KEY[key]
        case _ if key == "extraregion" and not rule.cells:
            return "A shaded window holds each digit once."
        case _ if key == "extraregion":
            return f"The shaded cells {_cell_names(rule)} hold each digit once."
        case _ if key == "clone":
            return f"The shaded cells {_cell_names(rule)} hold the same digit."
        case _ if key == "whispers" and rule.number != german_gap(rule.size):
            return f"Neighbours on an orange line differ by {rule.number} or more."
        case _ if key == "arrow" and rule.number <= 1:  # A pill of one cell is a circle.
            return "The digits on an arrow sum to the one in its circle."
        case Digits() if key == PENCIL_MARKS and rule.allowed[-1] > _LARGEST_DECIMAL_DIGIT:
            # The pages run pencil marks together, so that 1 and 12 look like 11 and 2.
            return f"The only digits allowed in {_cell_names(rule)} are {_listed(map(str, rule.allowed))}."
        case Entropic():
            low, middle, high = _classes_in_words(rule)
            return (
                f"Any three digits in a row on a peach line are a low ({low}), a middle ({middle}) "
                f"and a high one ({high})."
            )
        case Cage():
            return "The digits in a black cage with a number differ, and sum to that number."
        case Sum() | Quad():
            return rule.caption().replace("dotted cage", "blue cage")
        case Disjoint() if not rule.layout.box:
            return "Cells at the same place in their regions, counted in reading order, differ."
    return rule.caption()


def _classes_in_words(rule: Entropic) -> Iterable[str]:
    """Yield the low, the middle and the high digits, each as a text such as "1 to 3"."""
    for _, digits in groupby(rule.geometry.digits, rule.class_of):
        least, *others = digits
        yield f"{least} to {others[-1]}" if others else str(least)


def _cell_names(rule: Rule) -> str:
    return _listed(map(rule.geometry.cell_name, rule.cells))


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
