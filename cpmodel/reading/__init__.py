"""Files into boards. A file that states its structure is parsed by it, and only `drawn` has to guess."""
