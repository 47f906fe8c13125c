"""The command line. It parses, calls a task, and prints."""
