"""Short fiction, plain enough that any sound extractor reads it the same way."""

from datetime import date

from esln import Article, Span

BRIDGE = (
    Article(
        "Engineers closed the Tarn Bridge on Monday because inspectors found a crack. "
        "The council hired Dunmore Steel to repair the bridge. "
        "Mayor Ida Brandt visited the site after the workers arrived.\n\n"
        "Shopkeepers criticised the council. Police diverted the traffic through Elmwick.",
        title="Bridge shut",
        date=date(2031, 3, 4),
        name="first",
    ),
    Article(
        "Engineers closed the Tarn Bridge on Monday. "
        "Dunmore Steel replaced two girders on Friday. "
        "Mayor Ida Brandt praised Dunmore Steel.\n\n"
        "The council reopened the bridge on Saturday.",
        title="Bridge open again",
        date=date(2031, 3, 9),
        name="second",
    ),
)


def span_of(article, words, after=""):
    """Where these words first stand, looking from the words `after` if given."""
    start = article.text.index(words, article.text.index(after))
    return Span(article.id, start, start + len(words))
