from datetime import date

import pytest

import esln
from esln import Article
from esln.extract.japanese import parsing
from esln.model import ModelError
from tests.stories import span_of

pytest.importorskip("ja_ginza")


def mention(network_of, text, trigger):
    article = Article(text, date=date(2031, 1, 10))
    network = network_of(article)
    return network, network.event_mentions[span_of(article, trigger)]


def test_particles_give_roles(network_of):
    network, event = mention(network_of, "警察が1月5日に大阪で男を逮捕した。", "逮捕")
    assert {a.role: network.text(a.span) for a in event.arguments} == {
        "actor": "警察",
        "time": "1月5日",
        "location": "大阪",
        "receiver": "男",
    }
    assert event.date == "2031-01-05"


def test_the_subject_of_a_passive_is_its_receiver(network_of):
    network, event = mention(network_of, "橋が閉鎖された。", "閉鎖")
    assert [(a.role, network.text(a.span)) for a in event.arguments] == [("receiver", "橋")]


@pytest.mark.parametrize(
    ("text", "negated", "modality"),
    [
        ("市は橋を閉鎖した。", False, "asserted"),
        ("市は橋を閉鎖しなかった。", True, "asserted"),
        ("市は橋を閉鎖していない。", True, "asserted"),
        ("市は橋を閉鎖しなければならない。", False, "wanted"),
        ("市は橋を閉鎖する予定だ。", False, "planned"),
        ("市は橋を閉鎖する可能性がある。", False, "possible"),
        ("市は橋を閉鎖したことを否定した。", False, "denied"),
    ],
)
def test_endings_give_negation_and_modality(network_of, text, negated, modality):
    _, event = mention(network_of, text, "閉鎖")
    assert (event.negated, event.modality) == (negated, modality)


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("昨年11月", ["2030-11"]),
        ("12月28日", ["2030-12-28"]),
        ("15日", ["2030-12-15"]),
        ("先月", ["2030-12"]),
        ("令和元年５月１日", ["2019-05-01"]),
        ("5日前", []),
        ("毎年3月", []),
    ],
)
def test_dates_are_completed_from_the_articles(network_of, words, values):
    network, event = mention(network_of, f"市は{words}に橋を閉鎖した。", "閉鎖")
    assert [time.value for time in network.parses[event.span.article].times] == values


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("川が氾濫したため、市は橋を閉鎖した。", ("氾濫", "cause", "閉鎖")),
        ("市は住民を守るために橋を閉鎖した。", ("閉鎖", "purpose", "守る")),
        ("川が氾濫すれば、市は橋を閉鎖する。", ("氾濫", "condition", "閉鎖")),
        ("川が氾濫した後、市は橋を閉鎖した。", ("氾濫", "before", "閉鎖")),
        ("市は橋を閉鎖したと発表した。", ("発表", "attribution", "閉鎖")),
    ],
)
def test_connectives_give_links(network_of, text, link):
    network = network_of(text)
    assert [(network.text(k.source), k.type, network.text(k.target)) for k in network.links] == [
        link
    ]


def test_reports_of_one_event_are_joined_unless_their_dates_differ(network_of):
    network = network_of(
        "市は2031年3月3日に橋を閉鎖した。", "市が橋を閉鎖した。", "市は2029年6月1日に橋を閉鎖した。"
    )
    assert sorted(len(event.mentions) for event in network.events) == [1, 2]


def test_a_shift_jis_file_with_a_credit_a_quotation_and_a_wrapped_line(network_of):
    first = (
        "市長は「橋は危ない。すぐに直す」と述べ、川の近\r\n"
        "くに住む高齢者や子どものいる家庭に避難を呼び\r\nかけた。"
    )
    data = f"橋を閉鎖\r\n\r\n【港町支局】{first}\r\n業者が道路を修理した。".encode("shift_jis")
    [article] = esln.read_articles([esln.Upload("news.txt", data)]).articles
    parse = network_of(article).parses[article.id]
    sentences = ["".join(article.text[start:end].split()) for start, end in parse.sentence_ranges]
    assert sentences == ["".join(first.split()), "業者が道路を修理した。"]


def test_without_the_extra_the_message_gives_the_command(monkeypatch):
    monkeypatch.setattr(parsing, "PIPELINE", "ja_not_installed")
    with pytest.raises(ModelError, match=r"pip install 'esln\[ja\]'"):
        esln.Extractor().extract([Article("市は橋を閉鎖した。")])
