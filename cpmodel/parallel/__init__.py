"""Running one task on many boards, in order, on threads or any other executor."""
