"""Ground truth for research: exact values on arrays, data sets, grades and matches."""

from bagh.truth.arrays import Boards, MoveValues, canonical, move_values, to_boards, to_keys
from bagh.truth.dataset import write_dataset
from bagh.truth.grading import Grade, Share, grade, reference_grades
from bagh.truth.matches import Match, play_match
from bagh.truth.sampling import Sample, baseline, sample
from bagh.truth.suites import Question, suite

__all__ = [
    "Boards",
    "Grade",
    "Match",
    "MoveValues",
    "Question",
    "Sample",
    "Share",
    "baseline",
    "canonical",
    "grade",
    "move_values",
    "play_match",
    "reference_grades",
    "sample",
    "suite",
    "to_boards",
    "to_keys",
    "write_dataset",
]
