"""A board in the formats of the setters' tools."""
