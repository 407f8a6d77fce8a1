"""Saved games: what one holds, how it is stored, and how copies from two devices are merged."""
