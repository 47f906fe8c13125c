"""Everything that talks to OR-Tools."""
