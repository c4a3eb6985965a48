"""The one decoding loop. Any mix of searches shares a batch, and finished rows leave it."""

from collections.abc import Sequence
from functools import partial

from model.engine.network import Batch, Network
from model.engine.searches import Search
from model.engine.sharing import in_batches


def decode(network: Network, searches: Sequence[Search]) -> None:
    """Run every search to its end."""
    rows = sum(search.most_rows for search in searches)
    in_batches(network, partial(_decode_together, network), searches, rows)


def _decode_together(network: Network, searches: Sequence[Search]) -> None:
    prompts = [prompt.tokens for search in searches for prompt in search.prompts]
    batch = Batch(
        network,
        prompts,
        rows=sum(search.most_rows for search in searches),
        room=max(search.rules.limit for search in searches),
        last=[1] * len(prompts),
    )
    while True:
        parents: list[int] = []
        start = 0
        for search in searches:
            end = start + len(search.live)
            parents += [start + row for row in search.advance(batch.states.logits[start:end])]
            start = end
        searches = [search for search in searches if search.live]
        if not searches:
            return
        batch.grow(parents, [tokens[-1] for search in searches for tokens in search.live])
