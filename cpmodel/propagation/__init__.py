"""The little reasoning that we do without a solver: singles, and the test for a second completion."""
