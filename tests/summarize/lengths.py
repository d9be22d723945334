from esln.model import InfeasibleError
from esln.summarize import Settings, draft


def at_every_length(network):
    for length in range(2, 32):
        try:
            summary = draft(network, Settings(length=length, coherence="off"))
        except InfeasibleError:
            continue
        assert summary.words <= length
        yield from (sentence.text for sentence in summary.sentences)
