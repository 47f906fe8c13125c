"""The formats of setters' tools, translated into clues and our rules. One that we lack is refused by name."""
