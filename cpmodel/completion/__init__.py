"""Find, list and count the completions of a board. Only this folder chooses between the search and CP-SAT."""
