"""Solving as a person does. Each technique is a function from a position to what it deduces there."""
