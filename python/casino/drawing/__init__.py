"""Positions and results as pictures and tables, for notebooks."""
