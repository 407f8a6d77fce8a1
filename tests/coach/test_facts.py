"""`bagh facts`, and the page and the evidence that come from it."""

import contextlib
import json
import re
from pathlib import Path

import pytest

import bagh
from bagh import Move, Position
from bagh.cli import facts
from bagh.coach import LANGUAGES, MOTIFS, evidence
from bagh.coach.evidence import Comparison, Evidence
from bagh.coach.facts import start
from bagh.coach.facts.advice import Tally
from bagh.coach.facts.report import Report
from scripts.make_facts import advice_table

PAGE = Path(__file__).parents[2] / "docs" / "facts.md"
SHIPPED = json.loads(evidence.FILE.read_text(encoding="utf-8"))["advice"]


@pytest.fixture(scope="module")
def computed(run_bagh, solved_home):
    options = "--only", "ban,longest", "--only", "reprieve advice", "--games", 40, "--seed", 7
    done = run_bagh("facts", *options, "--json", home=solved_home)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_longest_wins_are_the_reference_figures(computed, standard_tables):
    rows = [row for row in computed["longest"] if row["rules"] == "standard"]
    assert [row["plies"] for row in rows if row["winner"] == "tigers"] == [75, 137, 137, 134, 74]
    assert [row["plies"] for row in rows if row["winner"] == "goats"] == [116, 116, 115, 107, 77]
    for row in rows:
        probe = standard_tables.probe(row["position"])
        assert (probe.value, probe.plies) == (row["winner"], row["plies"])
        assert probe.position.captured == row["captured"]


def test_the_ban_gives_the_tigers_the_game(computed):
    assert (computed["ban"]["value"], computed["ban"]["tigers_win"]) == ("siege", True)
    assert computed["ban"]["within"] <= 116
    for page in (PAGE, PAGE.with_name("siege.md"), PAGE.parents[1] / "README.md"):
        assert f"within {computed['ban']['within']} plies" in page.read_text(encoding="utf-8")


def test_the_reprieve_changes_as_many_values_as_the_reference_says(computed):
    """The reference counts one position for up to eight mirror images."""
    goats = (23_892 + 129_837 + 291_306 + 308_380 + 196_529) - (
        23_867 + 129_186 + 286_005 + 291_642 + 149_127
    )
    assert 7.9 * goats < computed["reprieve"]["sliding"]["goats_wins_gained"] <= 8 * goats


def test_the_page_has_the_computed_counts(computed):
    text = PAGE.read_text(encoding="utf-8")
    counts = [SHIPPED["positions"]]
    counts += [
        n for phase in ("placement", "sliding") for n in computed["reprieve"][phase].values()
    ]
    assert [count for count in counts if f"{count:,}" not in text] == []
    assert advice_table(SHIPPED) in text
    for name in re.findall(r"\((diagrams/.*?)\)", text):
        assert (PAGE.parent / name).is_file()


def test_fresh_games_agree_with_the_shipped_evidence(computed):
    compared = 0
    for motif, row in computed["advice"]["motifs"].items():
        if (fresh := row["all_moves"]) and fresh["games"] >= 15:
            old = evidence.shipped(motif).all_moves
            gain = fresh["following"] - fresh["others"]
            assert gain == pytest.approx(old.following - old.others, abs=2 * fresh["margin"]), motif
            compared += 1
    assert compared >= 8


def test_shipped_examples_keep_the_value_and_counterexamples_lose_it(traditional_tables):
    assert list(SHIPPED["motifs"]) == list(MOTIFS)
    for motif, row in SHIPPED["motifs"].items():
        assert row["verdict"] == MOTIFS[motif].verdict
        for kind in ("example", "counterexample"):
            if row[kind]:
                safe = traditional_tables.probe(row[kind]["position"]).safe_moves
                assert (Move.parse(row[kind]["move"]) in safe) == (kind == "example")


def test_a_tally_weighs_positions_alike_and_skips_those_that_tell_nothing():
    tally, moves = Tally(), {1, 2, 3, 4}
    tally.add(0, moves, {1}, {1, 2})
    tally.add(1, moves, {1, 2}, {1})
    tally.add(1, moves, {1}, moves)
    tally.add(1, moves, moves, {1})
    # The differences are 2/3 and 1/2, so their standard error is 1/12.
    assert tally.comparison() == Comparison(2, 2, 0.75, 0.1667, round(1.96 / 12, 4))


@pytest.mark.parametrize(
    ("positions", "following", "margin", "verdict"),
    [
        (100, 0.7, 0.1, "sound"),
        (100, 0.7, 0.3, "weak"),
        (100, 0.53, 0.01, "weak"),
        (100, 0.3, 0.1, "wrong"),
        (29, 0.9, 0.1, "unmeasured"),
    ],
)
def test_verdicts(positions, following, margin, verdict):
    assert Evidence(Comparison(positions, 20, following, 0.5, margin), None).verdict == verdict


def test_forced_captures_are_counted_up_until_none_can_be_forced(monkeypatch):
    """The solve itself is tested with the solver, and is too long to run twice."""
    asked = []

    def can_force(count, report):
        asked.append(count)
        return {move: count <= (3 if str(move) == "b1" else 2) for move in Position().moves()}

    monkeypatch.setattr("bagh.solver.captures.can_force", can_force)
    found = start.forced_captures(contextlib.nullcontext)
    assert found == {"forced": 2, "first_moves": {"b1": 3, "c1": 2, "b2": 2, "c2": 2, "c3": 2}}
    assert asked == [1, 2, 3, 4]
    assert "b1 (3), c1 (2)" in " ".join(Report("en").captures(found))


def test_the_values_of_the_five_capture_game(home_with_tables):
    rows = start.values([5])
    assert [(row["rules"], row["value"]) for row in rows] == [
        ("traditional", "siege"),
        ("standard", "draw"),
    ]
    assert rows[1]["first_moves"] == dict.fromkeys(["b1", "c1", "b2", "c2", "c3"], "draw")
    assert next(Report("fr").values(rows)).rows[1] == ["standard", *["nulle"] * 6]


def test_missing_tables_are_announced_and_then_built(home, solved_home, monkeypatch, capsys):
    def solve(rules, report):
        assert f"tables for {rules} rules are missing" in capsys.readouterr().err
        (home / "tables").mkdir(parents=True)
        name = "tables/captures-5-reprieve.bagh"
        try:
            (home / name).hardlink_to(solved_home / name)
        except OSError:
            (home / name).symlink_to(solved_home / name)

    monkeypatch.setattr("bagh.solver.build.solve", solve)
    facts.command(only=["advice"], games=1)
    assert "Sheepfold" in capsys.readouterr().out


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_section_can_be_said(computed, lang, capsys):
    for section, found in computed.items():
        facts._show(section, found, Report(lang))
    assert MOTIFS["sheepfold"].name.say(lang) in capsys.readouterr().out


def test_an_unknown_section_is_refused_before_any_work():
    with pytest.raises(bagh.InputError, match="the sections are values, captures"):
        facts.command(only=["ban,tactics"])
