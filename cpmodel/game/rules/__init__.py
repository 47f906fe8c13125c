"""The families of rules, a file each, and the parser of their text. docs/rules.md says how to add one."""
