"""The three languages."""

from pathlib import Path

import pytest

import bagh
from bagh.coach import LANGUAGES, MOTIFS, find_motifs


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_motif_describes_itself(lang):
    described = [motif.as_dict(lang) for motif in MOTIFS.values()]
    assert len({row["name"] for row in described}) == len(MOTIFS)
    assert not any("{" in row["teaching"] for row in described)


def test_lists_and_counts_follow_the_language():
    fork, strong = (
        find_motifs("T3T/5/1G1G1/2T2/4T t 18 0", "c2c3")[0].sentence,
        MOTIFS["strong-point"].find("GGGGG/GGT1G/GG1TG/TGGTG/GGGGG t 0 1", "d2c3").sentence,
    )
    assert "b3 et d3" in fork.say("fr-CA")
    assert "b3 र d3" in fork.say("ne_NP.UTF-8")
    assert strong.say("NE") == "d2c3 ले c3 ओगट्छ, जहाँ ८ रेखा भेटिन्छन्।"


@pytest.mark.parametrize("lang", ["de", "", "../en", None])
def test_an_unknown_language_is_refused(lang):
    with pytest.raises(bagh.InputError, match="speaks en, fr and ne"):
        MOTIFS["fork"].name.say(lang)


def test_the_docs_give_each_definition():
    page = (Path(__file__).parents[2] / "docs" / "coach.md").read_text(encoding="utf-8")
    assert [motif.id for motif in MOTIFS.values() if str(motif.definition) not in page] == []
