"""Boards of a stated kind, each cut from a random grid."""
