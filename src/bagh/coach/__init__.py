"""The coach: motifs, reviews, warnings, hints and puzzles, in English, French and Nepali."""

from bagh.coach.drawing import Drawing
from bagh.coach.hints import Hint, HintStep, hint
from bagh.coach.motifs import MOTIFS, find_motifs
from bagh.coach.notes import Note, warning
from bagh.coach.patterns import Finding, Motif
from bagh.coach.plausible import plausible_games, plausible_positions
from bagh.coach.puzzles import Puzzle, mine_puzzles, shipped_puzzles
from bagh.coach.retries import Retry, judge_retry
from bagh.coach.reviews import Accuracy, Review, ReviewedMove, review
from bagh.coach.text import Text
from bagh.locales import LANGUAGES

__all__ = [
    "LANGUAGES",
    "MOTIFS",
    "Accuracy",
    "Drawing",
    "Finding",
    "Hint",
    "HintStep",
    "Motif",
    "Note",
    "Puzzle",
    "Retry",
    "Review",
    "ReviewedMove",
    "Text",
    "find_motifs",
    "hint",
    "judge_retry",
    "mine_puzzles",
    "plausible_games",
    "plausible_positions",
    "review",
    "shipped_puzzles",
    "warning",
]
