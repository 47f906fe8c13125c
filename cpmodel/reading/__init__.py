"""Text into boards: decode, tidy each line, split it into cells, and gather rows."""
