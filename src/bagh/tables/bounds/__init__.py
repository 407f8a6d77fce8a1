"""How soon the tigers win a siege: the stored bounds, and the search that proves and keeps one."""

from bagh.tables.bounds.lookup import within
from bagh.tables.bounds.proofs import VISITS, Proof, Prover

__all__ = ["VISITS", "Proof", "Prover", "within"]
