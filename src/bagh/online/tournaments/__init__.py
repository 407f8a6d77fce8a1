"""Tournaments: who plays whom, the results and the standings."""
