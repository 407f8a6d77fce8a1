"""A name may be in any script. It hides nothing, and can be told from the others."""

import pytest

from bagh import BaghError
from bagh.online.names import cleaned, looks


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Maya \n Rai\t", "Maya Rai"),
        ("Zoe\u0301", "Zoé"),
        ("\u202eayaM\0", "ayaM"),
        *((name, name) for name in ("गर्\u200dयो", "علی\u200cرضا", "李", "🐐", '<b>"x"</b>', "7")),
    ],
)
def test_a_name_is_kept_as_it_looks(typed, kept):
    assert cleaned(typed) == kept


@pytest.mark.parametrize(
    "typed", ["", " ", "\u200b\u200d", "\u3164", "\u2800", "...", "x" * 41, "x" + "\u0301" * 9]
)
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(BaghError, match="at most 40 characters"):
        cleaned(typed)


def alike(one, other):
    return bool(looks(cleaned(one)) & looks(cleaned(other)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Maya", other) for other in ("MAYA", "Ｍａｙａ", "Мауа", "Ma\u200dya", "Maya\ufe0f")),
        *(("Maya", other) for other in ("Ma\u00adya", "𝐌𝐚𝐲𝐚", "Maya\u3164", "Maya \u200d")),
        *(("Ian", other) for other in ("IAN", "lan", "1an")),
        ("Bob", "ВОВ"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("Strauß", "STRAUSS"),
        ("आशा", "अाशा"),
        ("علي", "عل\u200dي"),
    ],
)
def test_names_that_look_the_same(one, other):
    assert alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoe", "Zoé"),
        ("Ali", "All"),
        ("Anna", "Ann A"),
        ("राम", "रमा"),
        ("सिता", "सीता"),
        ("李", "季"),
    ],
)
def test_names_that_differ(one, other):
    assert not alike(one, other)
