"""`check`: whether grids are valid and distinct."""
