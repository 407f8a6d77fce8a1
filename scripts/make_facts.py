"""Refresh the coach's evidence, and the diagrams and the advice table of docs/facts.md.

bagh facts --only advice --json | python scripts/make_facts.py
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

import bagh
from bagh.coach import MOTIFS, evidence
from bagh.coach.facts.longest import longest_wins
from bagh.coach.facts.report import Grid, Report
from bagh.rules.position import FIRST_MOVES

DOCS = Path(__file__).parent.parent / "docs"


def advice_table(advice: dict[str, Any]) -> str:
    """What `bagh facts` prints, in Markdown, with the margin of the comparison that decides."""
    grid = next(part for part in Report("en").advice(advice) if isinstance(part, Grid))
    rows = [["Side", *grid.heads[:3], "Margin", grid.heads[3]], ["---"] * 6]
    for motif, row in zip(advice["motifs"], grid.rows, strict=True):
        decisive = evidence.shipped(motif).decisive
        margin = f"±{100 * decisive.margin:.0f}" if decisive else "-"
        rows.append([MOTIFS[motif].side, *row[:3], margin, row[3]])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def diagrams(advice: dict[str, Any]) -> dict[str, str]:
    """Sound advice is drawn where it works, and other advice where it fails."""
    drawn = {"start": bagh.Position().svg(moves=FIRST_MOVES)}
    wins = [row for row in longest_wins() if row["rules"] == "traditional"]
    for winner in ("goats", "tigers"):
        row = max((row for row in wins if row["winner"] == winner), key=lambda row: row["plies"])
        drawn[f"longest-{winner}"] = bagh.Position(row["position"]).svg()
    for motif, row in advice["motifs"].items():
        example = row["example" if row["verdict"] == "sound" else "counterexample"]
        if example and (finding := MOTIFS[motif].find(example["position"], example["move"])):
            drawn[motif] = finding.drawing.svg()
    return drawn


def main() -> None:
    """Write the evidence, the table, and the diagrams that the page shows."""
    advice = json.load(sys.stdin)["advice"]
    evidence.FILE.write_text(json.dumps({"advice": advice}, indent=1) + "\n", encoding="utf-8")
    page = DOCS / "facts.md"
    text = re.sub(r"(?m)^\| Side \|.*\n(\|.*\n)*", advice_table(advice), page.read_text("utf-8"))
    page.write_text(text, encoding="utf-8")
    drawn = diagrams(advice)
    for name in re.findall(r"diagrams/facts-([\w-]+)\.svg", text):
        (DOCS / "diagrams" / f"facts-{name}.svg").write_text(drawn[name] + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
