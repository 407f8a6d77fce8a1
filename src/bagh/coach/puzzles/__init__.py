"""Puzzles: one move alone keeps the value or the count, and a short line shows why."""

from bagh.coach.puzzles.miner import mine_puzzles
from bagh.coach.puzzles.puzzle import Puzzle, shipped_puzzles

__all__ = ["Puzzle", "mine_puzzles", "shipped_puzzles"]
