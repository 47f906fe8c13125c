"""Everything that talks to OR-Tools. Start with `model.py`, and then read `stages.py`."""
