"""The groups of cells that the language of `where` has names for."""

from baseline.board import columns_of, rows_of


def named_groups(size: int, regions: list[list[int]]) -> dict[str, list[list[int]]]:
    """Return the cells of each member of `rows`, `columns`, `boxes`, `neighbours` and `squares`."""
    last = size - 1
    neighbours = []
    squares = []
    for cell in range(size * size):
        row, column = divmod(cell, size)
        if column < last:
            neighbours.append([cell, cell + 1])
        if row < last:
            neighbours.append([cell, cell + size])
        if row < last and column < last:
            squares.append([cell, cell + 1, cell + size, cell + size + 1])
    groups = {
        "rows": rows_of(size),
        "columns": columns_of(size),
        "neighbours": neighbours,
        "neighbors": neighbours,
        "squares": squares,
    }
    return groups | {"boxes": regions} if regions else groups


def straight_run(first: int, last: int, size: int) -> list[int]:
    """Return the cells from the first to the last, which must share a row, a column or a diagonal."""
    rows_down = last // size - first // size
    columns_right = last % size - first % size
    step_count = max(abs(rows_down), abs(columns_right))
    if not {abs(rows_down), abs(columns_right)} <= {0, step_count}:
        raise ValueError("a run of cells in it is not straight")
    stride = (last - first) // max(step_count, 1)
    return [first + stride * steps for steps in range(step_count + 1)]
