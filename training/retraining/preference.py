"""A KTO loss (Ethayarajh and others, 2024), which needs only a 👍 or a 👎 for each text."""

from collections.abc import Sequence
from itertools import islice

import torch
from torch import Tensor
from transformers import GPT2LMHeadModel

from training.tokenizing import Encoded
from training.trainer import Batch, SummedLoss

# A text stops pulling once it is some tens of nats likelier, or less likely, than it was.
BETA = 0.1
PAIRS_A_STEP = 3


class PreferenceLoss(SummedLoss):
    """Adds to each batch's loss that of the next few rated texts, until each has had its turn."""

    def __init__(
        self, model: GPT2LMHeadModel, liked: Sequence[Encoded], disliked: Sequence[Encoded]
    ) -> None:
        super().__init__(model)
        # As many of each, or where nearly all is liked the loss would only sharpen the model.
        pairs = list(zip(liked, disliked, strict=False))
        with torch.no_grad():
            self._turns = iter([(pair, self._surprises(pair)) for pair in pairs])

    def forward(self, batch: Batch) -> Tensor:
        loss = super().forward(batch)
        if turns := list(islice(self._turns, PAIRS_A_STEP)):
            gains = torch.stack([before - self._surprises(pair) for pair, before in turns])
            # The mean stands in for the divergence from the first model.
            liked, disliked = (BETA * (gains - gains.mean().detach().clamp(min=0))).T
            preference = torch.cat([-liked, disliked]).sigmoid().mean()
            # The trainer divides by the tokens predicted.
            loss = loss + preference * sum(len(tokens) - given for tokens, given in batch)
        return loss

    def _surprises(self, texts: Sequence[Encoded]) -> Tensor:
        return torch.stack([SummedLoss.forward(self, [text]) for text in texts])
