"""brat standoff, in and out."""

from esln.formats.brat.reading import read_brat
from esln.formats.brat.scheme import METADATA
from esln.formats.brat.writing import write_brat

__all__ = ["METADATA", "read_brat", "write_brat"]
