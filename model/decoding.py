"""The one decoding loop. Any mix of searches shares a batch, and finished rows leave it."""

from collections.abc import Sequence

import torch

from model.network import Network
from model.searches import Search


@torch.inference_mode()
def decode(network: Network, searches: Sequence[Search]) -> None:
    """Run every search to its end."""
    prompts = [prompt.tokens for search in searches for prompt in search.prompts]
    hidden, cache = network.start(prompts, room=max(search.rules.limit for search in searches))
    while True:
        sizes = [len(search.live) for search in searches]
        shares = network.log_probabilities(hidden[:, -1]).split_with_sizes(sizes)
        parents: list[int] = []
        offset = 0
        for search, share in zip(searches, shares, strict=True):
            parents += [offset + row for row in search.advance(share)]
            offset += len(share)
        searches = [search for search in searches if search.live]
        if not searches:
            return
        if parents != list(range(offset)):
            cache.select(torch.tensor(parents, device=network.device))
        latest = [tokens[-1:] for search in searches for tokens in search.live]
        hidden = network.extend(torch.tensor(latest, device=network.device), cache)
