"""Pilzfest (Mycelia), by J. J. Neville: spread spores over a triangular field, for 1 to 4."""
