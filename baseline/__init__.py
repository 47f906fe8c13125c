"""A second opinion on cpmodel's answers, on the standard library alone. It imports nothing from cpmodel.

It has two tools: a depth-first search, which starts in `search.py`, and a checker of certificates, which
starts in `certificate.py`. Both work from the constraints that `rules.py` makes of the rules' text.

A board is a flat sequence of its cells, row by row, with 0 for a blank.
"""

from baseline.certificate import verify
from baseline.certificate_format import FalseCertificate, UnfinishedCertificate
from baseline.reading import read_boards
from baseline.search import Answer, solve

__all__ = ["Answer", "FalseCertificate", "UnfinishedCertificate", "read_boards", "solve", "verify"]
