"""Which language a text is in. English has the benefit of every doubt."""

from __future__ import annotations

import re

UNSUPPORTED = "und"
SAMPLE = 6000
_KANA = re.compile(r"[ぁ-ヺｦ-ﾝ]")
_IDEOGRAPH = re.compile(r"[一-鿿]")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]")
_ENGLISH = frozenset(
    """
    the and of to that for with from by at as it he she they his her their its was were is
    are be been has have had will would not this which who after said says but into over
    """.split()  # noqa: SIM905
)
# Grammatical words of other languages in the Latin script, none of them a common English word.
_FOREIGN = frozenset(
    """
    le les des une un du et est dans sur qui que pour avec au aux ont été la de el los las
    una del por con para se en su fue uma não dos das foi da na em um os il di che della nel
    sono gli è der und den ein eine ist nicht mit von zu auf im dem wurde sich het een van
    niet voor zijn op och att som på är av det og til ikke się nie że jest oraz przez je ve
    bir için ile yang dan dengan untuk dari oli että ja și în az és egy
    """.split()  # noqa: SIM905
)
_IN_NAMES = frozenset(("de", "la", "el", "van", "von", "der", "den", "del", "da", "di", "dos"))


def recognise(text: str) -> str:
    """The code "en", "ja" or `UNSUPPORTED`, by script and then by grammatical words.

    Only words in lower case count, so that foreign names say nothing. A list or a headline has
    few grammatical words of any language, and stays English.
    """
    middle = max(0, len(text) - SAMPLE) // 2
    sample = text[middle : middle + SAMPLE]
    words = _WORD.findall(sample)
    if not sample.isascii():
        latin, kana = len(_LATIN.findall(sample)), len(_KANA.findall(sample))
        others = sum(map(len, words)) - latin
        ideographs = len(_IDEOGRAPH.findall(sample))
        # One such character says as much as several letters do.
        if others + 2 * (kana + ideographs) > latin:
            return "ja" if 10 * kana > others else UNSUPPORTED
    common = [word for word in words if word.islower()]
    english = sum(word in _ENGLISH for word in common)
    foreign = [word for word in common if word in _FOREIGN]
    if len(set(foreign) - _IN_NAMES) >= 3 and len(foreign) > max(2 * english, len(common) / 8):
        return UNSUPPORTED
    if not english and len(common) >= 8 and set(foreign) - _IN_NAMES:
        return UNSUPPORTED
    prose = len(set(common)) >= 40 and len(re.findall(r"\w[.!?]\s", f"{sample} ")) >= 3
    return UNSUPPORTED if prose and english < len(common) / 40 else "en"
