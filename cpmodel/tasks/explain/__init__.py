"""`explain`: the clues and rules that leave a board no completion, and the fewest to remove."""
