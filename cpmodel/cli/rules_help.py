"""The text of `cpmodel help rules`."""

from cpmodel.game.rules.parsing import USAGES

_INTRODUCTION = """\
A rule is one line: its name, perhaps a number, and then cells. r1c1 is the top left cell, and r1c1-r1c3-r3c3
is a run of cells that bends. Give each rule in quotes with --rule, or in a file under the board."""
_WHERE = """\
A `where` is a condition in Python's syntax. Its sum, all, any, min and max take a generator, or one of these
groups: cells, row(1), column(1), box(1), rows, columns, boxes, run(r1c1, r9c9), [r1c1, r2c3], neighbours,
squares and pairwise(GROUP). A sentence for players may follow it, after a comma and in quotes."""
_EXAMPLES = """\
examples:
  cpmodel solve --empty --rule diagonal --rule 'cage 15 r1c1-r1c3'
  cpmodel solve --empty --rule 'where r1c1 * r1c9 == r5c5'
  cpmodel count --empty --size 4 --rule 'where sum(x % 2 for x in run(r1c1, r4c4)) == 1'

In the project's manual, docs/rules.md says what each rule means, and has a picture of it."""


def rules_help() -> str:
    """Return a page that shows how each family of rules is written."""
    usages = "\n".join(f"  {usage}" for usage in USAGES.values())
    return f"{_INTRODUCTION}\n\nrules:\n{usages}\n\n{_WHERE}\n\n{_EXAMPLES}"
