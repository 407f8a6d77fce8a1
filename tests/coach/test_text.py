"""The languages."""

import json
import re

import pytest

import bagh
from bagh.coach import LANGUAGES, MOTIFS, find_motifs
from bagh.coach.aims import AIMS
from bagh.locales import FOLDER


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


@pytest.mark.parametrize("lang", ["zz", "", "../en", None])
def test_an_unknown_language_is_refused(lang):
    with pytest.raises(bagh.InputError, match=f"speaks .* and {LANGUAGES[-1]}, not"):
        MOTIFS["fork"].name.say(lang)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_aim_has_its_words(lang):
    assert len({aim.advice.say(lang) for aim in AIMS.values()}) == len(AIMS)
    assert not AIMS.keys() & MOTIFS.keys()


def test_a_player_is_not_told_of_plies_tables_counts_or_values():
    for area in ("coach", "learn", "lessons"):
        words = json.loads((FOLDER / "en" / f"{area}.json").read_bytes())
        for key, text in words.items():
            jargon = re.search(r"(?<!{)\b(ply|plies|tables?|the count|values?)\b", text)
            assert key.startswith("facts.") or not jargon, key
