"""Tournaments: who plays whom, the results and the standings. `director` is the way in."""
