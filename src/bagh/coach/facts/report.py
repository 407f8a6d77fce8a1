"""Each section of the facts in words and tables, from its JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bagh.coach.motifs import MOTIFS
from bagh.coach.text import Text
from bagh.locales import number


class Grid(NamedTuple):
    """A table."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


class Report:
    """Says the facts in one language. Each section is a method with its name."""

    def __init__(self, lang: str) -> None:
        self._lang = lang

    def say(self, name: str, /, **parts: object) -> str:
        """One of the facts' sentences."""
        return Text(f"facts.{name}", **parts).say(self._lang)

    def values(self, rows: list[dict[str, Any]]) -> Iterator[str | Grid]:
        """The start and the first moves."""
        yield Grid(
            [self.say("rules"), self.say("start"), *rows[0]["first_moves"]],
            [[r["rules"], *map(self.say, [r["value"], *r["first_moves"].values()])] for r in rows],
        )

    def captures(self, found: dict[str, Any]) -> Iterator[str | Grid]:
        """The forced captures."""
        yield self.say("forced", forced=found["forced"])
        moves = (f"{move} ({number(n, self._lang)})" for move, n in found["first_moves"].items())
        yield self.say("by-move", moves=tuple(moves))

    def ban(self, found: dict[str, Any]) -> Iterator[str | Grid]:
        """The ban's argument, and the bound from the start."""
        answer = "ban-yes" if found["tigers_win"] else "ban-no"
        value = Text(f"value.{found['value']}")
        yield self.say(answer, value=value, positions=found["siege_positions"])
        if plies := found["within"]:
            yield self.say("ban-within", plies=plies, moves=plies // 2)

    def longest(self, rows: list[dict[str, Any]]) -> Iterator[str | Grid]:
        """The longest wins."""
        yield Grid(
            [self.say(head) for head in ("rules", "captured", "winner", "plies", "position")],
            [
                [
                    row["rules"],
                    number(row["captured"], self._lang),
                    self.say(row["winner"]),
                    number(row["plies"], self._lang),
                    row["position"],
                ]
                for row in rows
            ],
        )

    def reprieve(self, found: dict[str, Any]) -> Iterator[str | Grid]:
        """The reprieve's effect."""
        for phase in ("placement", "sliding"):
            counts = found[phase]
            yield self.say(
                "in-tables",
                phase=self.say(phase),
                positions=counts["positions"],
                gained=counts["goats_wins_gained"],
                lost=counts["tigers_wins_lost"],
            )
        games = found["plausible"]
        yield self.say(
            "in-games", **games, fifth=games["fifth_captures"], changed=games["values_changed"]
        )

    def _shares(self, found: dict[str, Any] | None) -> str:
        if not found:
            return "-"
        shares = (number(round(100 * found[n]), self._lang) + "%" for n in ("following", "others"))
        return f"{' / '.join(shares)} ({number(found['positions'], self._lang)})"

    def advice(self, found: dict[str, Any]) -> Iterator[str | Grid]:
        """The measured advice."""
        yield self.say("method", games=found["games"], positions=found["positions"])
        yield Grid(
            [self.say(head) for head in ("motif", "all-moves", "quiet-moves", "verdict")],
            [
                [
                    MOTIFS[motif].name.say(self._lang),
                    self._shares(row["all_moves"]),
                    self._shares(row["quiet_moves"]),
                    Text(f"verdict.{row['verdict']}").say(self._lang),
                ]
                for motif, row in found["motifs"].items()
            ],
        )
