"""The families of rules, related ones together, and the parser of their text."""
