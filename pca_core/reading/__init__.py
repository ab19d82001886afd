"""Bytes to Dataset: layout, numbers and column roles."""

from pca_core.reading.reader import read

__all__ = ["read"]
