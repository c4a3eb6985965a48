import pytest

from training.corpus import WrittenIdea
from training.retraining.gate import closes_with

JOKE = "pide un cuarto. «no tenemos sótano», dice el tabernero. {el base} se remanga."


@pytest.mark.parametrize(
    ("closing", "text", "is_learnt"),
    [
        ("huele a [lodo/barro] tibio.", "Sidra turbia. Huele a barro tibio.", True),
        ("huele a [lodo/barro] tibio.", "Huele a barro tibio. Sidra turbia.", False),
        (JOKE, f"Entra un enano. {JOKE.replace('{el base}', 'El enano')}", True),
        (JOKE, "Entra un enano. Pide un cuarto. El enano se remanga.", False),
    ],
)
def test_an_idea_is_learnt_when_its_whole_closing_ends_the_text(corpus, closing, text, is_learnt):
    idea = WrittenIdea(**corpus.ideas[0].model_dump() | {"closing": closing})
    assert closes_with(text, idea) == is_learnt
