"""CP-SAT's answers against a second opinion: the baseline, a certificate, or someone's program."""
