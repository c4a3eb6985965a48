"""Fits the critic's head to graded samples, and to corpus texts that were spoilt on purpose."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from model.critic import Critic
from model.plan import Example
from model.words import sentences
from training.corpus import GradedSample

SPOILT_PAIRS = 1500
# Spoilt texts are plentiful but crude; a grade says more about what the model really gets wrong.
SPOILT_WEIGHT = 0.15
# The hidden states are many and the grades few, so their weights are held back harder.
_DOUBT_PENALTY, _MEANING_PENALTY = 1.0, 300.0
_TARGET_BY_GRADE = (0.0, 0.0, 0.9, 1.0)
_OTHER_GENDER = {"el": "la", "la": "lo", "un": "una", "una": "un", "los": "las", "las": "los"}


def fit_critic(
    critic: Critic,
    width: int,
    sound: Sequence[Example],
    graded: Sequence[GradedSample],
    rng: Random,
) -> dict[str, Tensor]:
    """The weight and bias of the log odds that a text is table-ready."""
    good = rng.sample(sound, min(SPOILT_PAIRS, len(sound)))
    bad = [spoil(example, rng.choice(sound), rng) for example in good]
    samples = [Example(sample.plan, sample.text, sample.name) for sample in graded]
    features = torch.from_numpy(critic.features([*good, *bad, *samples]))
    targets = [1.0] * len(good) + [0.0] * len(bad) + [_TARGET_BY_GRADE[s.grade] for s in graded]
    weights = [SPOILT_WEIGHT] * (len(good) + len(bad)) + [1.0] * len(graded)
    penalties = torch.full((features.shape[1],), _DOUBT_PENALTY)
    penalties[-3 * width :] = _MEANING_PENALTY
    return fit_logistic(features, torch.tensor(targets), torch.tensor(weights), penalties)


def fit_logistic(
    features: Tensor, targets: Tensor, weights: Tensor, penalties: Tensor
) -> dict[str, Tensor]:
    mean, spread = features.mean(0), features.std(0) + 1e-3
    standard = (features - mean) / spread
    weight = torch.zeros(features.shape[1], requires_grad=True)
    bias = torch.zeros((), requires_grad=True)
    optimiser = torch.optim.LBFGS([weight, bias], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        logits = standard @ weight + bias
        total = binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
        total += (penalties * weight.square()).sum()
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    scaled = weight.detach() / spread
    return {"weight": scaled, "bias": bias.detach() - scaled @ mean}


def spoil(example: Example, other: Example, rng: Random) -> Example:
    """The example with one of the model's typical faults."""
    parts = sentences(example.text)
    at = rng.randrange(len(parts))
    own, foreign = parts[at].split(), rng.choice(sentences(other.text)).split()
    cut = rng.randrange(len(own))
    match rng.choice(("splice", "splice", "skip", "gender", "name")):
        case "name":
            return replace(example, name=other.name)
        case "gender" if found := list(re.finditer(r"\b(?:el|la|una?|l[oa]s)\b", example.text)):
            word = rng.choice(found)
            text = (
                example.text[: word.start()] + _OTHER_GENDER[word[0]] + example.text[word.end() :]
            )
            return replace(example, text=text)
        case "skip" if cut < len(own) - 1:
            del own[cut]
        case _:
            own[cut:] = foreign[rng.randrange(len(foreign)) :]
    return replace(example, text=" ".join([*parts[:at], " ".join(own), *parts[at + 1 :]]))
