import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esln.extract.english.folding import Folder
from esln.extract.english.layout import lay_out

REPORT = "The council closed the bridge on Monday."


def pieces(text):
    return [[text[start:end] for start, end in ranges] for ranges in lay_out(text)]


@pytest.mark.parametrize(
    "dateline",
    [
        "NORVALE _",
        "NORVALE, March 20 (Newswire) --",
        "PORT AVERIL, Skerrow (AP) —",
        "NORVALE (Reuters) -",
        "Norvale (CNN)",
        "(CNN)",
        "NORVALE:",
    ],
)
def test_a_dateline_is_skipped(dateline):
    assert pieces(f"{dateline} {REPORT}") == [[REPORT], [dateline]]


@pytest.mark.parametrize(
    "notice",
    [
        "By Ida Brandt and Tom Okafor",
        "Published: Monday, March 11, 2024, 9:14 AM",
        "Image caption Workers inspect the bridge",
        "Engineers examine the damage. Photo: Lena Moss",
        "Sign up for the morning briefing and never miss a story.",
        "Lena Moss contributed to this report.",
        "(Reporting by Lena Moss; editing by Tom Okafor)",
        "## What happened next",
        "![The bridge collapsed](bridge.png)",
        "| killed | 12 |",
        "Norvale 3, Skerrow 1; Averil 2, Tern 2",
    ],
)
def test_what_is_not_the_report_is_skipped(notice, read):
    assert pieces(f"{REPORT}\n\n{notice}") == [[REPORT], [notice]]
    network = read(f"{REPORT}\n\n{notice}").network
    assert [network.text(span) for span in network.event_mentions] == ["closed"]


@pytest.mark.parametrize(
    "sentence",
    [
        "By Monday the water had risen.",
        "NATO leaders met in Norvale.",
        "Floods Kill 12 and Injure 40 in Three Valley Towns",
        "Police published a photo of the suspect.",
    ],
)
def test_the_report_is_kept(sentence):
    assert pieces(sentence) == [[sentence], []]


def test_a_headline_is_a_block_of_its_own():
    assert pieces(f"Bridge closed after floods\n{REPORT}")[0] == [
        "Bridge closed after floods",
        REPORT,
    ]


@pytest.mark.parametrize("width", [40, 72])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_lines_give_the_same_network(width, newline, read):
    paragraph = (
        "The council closed the old bridge on Monday because floods had damaged it, Mayor Ida "
        "Brandt said. Engineers from the Norvale Roads Agency will inspect the piers on Friday, "
        "and Brandt promised to publish their report."
    )
    wrapped = textwrap.fill(paragraph, width).replace("\n", newline)
    labels = [
        [network.label(mention) for _, mention in sorted(network.event_mentions.items())]
        for network in (read(paragraph).network, read(wrapped).network)
    ]
    assert labels[0] == labels[1]
    assert len(labels[0]) > 4


def test_wire_punctuation_keeps_its_offsets(read):
    text = "``We closed it,'' the mayor _ who resigned _ said."
    (parse,) = read(text).network.parses.values()
    tokens = [text[start:end] for start, end in zip(parse.starts, parse.ends, strict=True)]
    assert tokens == [
        "``",
        "We",
        "closed",
        "it",
        ",",
        "''",
        "the",
        "mayor",
        "_",
        "who",
        "resigned",
        "_",
        "said",
        ".",
    ]
    assert len(parse.sentences) == 1


def test_a_headline_is_parsed_in_sentence_case():
    text = "Council Closes Bridge In Norvale\n\nThe bridge in Norvale is shut."
    assert Folder(text)(text.splitlines()[0])[0] == "Council closes bridge in Norvale"


@given(st.text("aB .,_*`'\n\r\t(AP)-1[]😀"))
def test_blocks_and_skipped_ranges_cover_the_text_once(text):
    covered = [i for ranges in lay_out(text) for start, end in ranges for i in range(start, end)]
    assert len(covered) == len(set(covered))
    assert {i for i, character in enumerate(text) if not character.isspace()} <= set(covered)
