"""The line reader, for boards as people draw them: tidy each line, split it into cells, and gather rows."""
