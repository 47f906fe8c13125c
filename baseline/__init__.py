"""A second opinion on cpmodel's answers, on the standard library alone. It imports nothing from cpmodel.

A board is a flat sequence of its cells, row by row, with 0 for a blank.
"""

from baseline.certificate import FalseCertificate, UnfinishedCertificate, verify
from baseline.reading import read_boards
from baseline.search import Answer, solve

__all__ = ["Answer", "FalseCertificate", "UnfinishedCertificate", "read_boards", "solve", "verify"]
