"""Draws the texts of each system under test, by asking as players would."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

from model.orders import JOKE, Avoid, Creativity, Decoding, Method, Order, Record, Tone, tones_of
from model.vocabulary import Noun
from model.words import PARTICLES, fold, words
from model.writer import Writer
from training import progress
from training.corpus import Corpus

OUTSIDE_THEMES = Path(__file__).with_name("outside-themes.txt")
_ORDERS_AT_ONCE = 16


class Sample(Record):
    """One answer. Name and text are empty if the system gave none."""

    system: str
    kind: str
    tone: Tone | None = None
    """The tone asked for."""
    themes: tuple[str, ...] = ()
    plan: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    name: str = ""
    text: str = ""


def chat_samples(
    writer: Writer, corpus: Corpus, kind: str, count: int, variant_count: int, rng: Random
) -> list[Sample]:
    """What chat serves: with no theme, with themes, and at the highest creativity."""

    def order(themes: Sequence[str] = (), creativity: Creativity = Creativity.NORMAL) -> Order:
        tone, seed = rng.choice(tones_of(kind)), rng.getrandbits(63)
        return Order(kind=kind, themes=tuple(themes), tone=tone, creativity=creativity, seed=seed)

    outside = OUTSIDE_THEMES.read_text("utf-8").split()
    themed = [
        order([rng.choice(outside)] if number % 2 else _known_themes(corpus.nouns, rng))
        for number in range(variant_count)
    ]
    creative = [order(creativity=Creativity.HIGH) for _ in range(variant_count) if kind != JOKE]
    return [
        *answers("no theme", writer, [order() for _ in range(count)], in_one_chat=True),
        *answers("themed", writer, themed),
        *answers("creative", writer, creative),
    ]


def one_try(**options: object) -> Decoding:
    """The bare model: no guards, no ranking, and no token ruled out but by the options."""
    bare = {"candidates": 1, "guards": False, "temperature": 1, "top_k": 0, "min_p": 0}
    return Decoding.model_validate(bare | options)


def plain_orders(writer: Writer, kind: str, count: int, rng: Random) -> list[Order]:
    """With no theme. A model that reads no plans is sampled bare, as it would pass few guards."""
    decoding = Decoding() if writer.manifest.reads_plans else one_try(top_p=0.95)
    return [Order(kind=kind, decoding=decoding, seed=rng.getrandbits(63)) for _ in range(count)]


def baseline_samples(
    name: str, writer: Writer, corpus: Corpus, kind: str, count: int, rng: Random
) -> list[Sample]:
    """Asked as chat's own model is, if it reads plans. Those that stand for it come first."""
    if writer.manifest.reads_plans:
        samples = chat_samples(writer, corpus, kind, count, count, rng)
    else:
        # Beam search has no randomness, so it is asked once.
        beams = Order(kind=kind, decoding=one_try(method=Method.BEAM, beams=16))
        samples = answers("top-p", writer, plain_orders(writer, kind, count, rng))
        samples += answers("beams", writer, [beams])
    return [each.model_copy(update={"system": f"{name}, {each.system}"}) for each in samples]


def corpus_samples(corpus: Corpus, count: int, rng: Random) -> list[Sample]:
    return [
        Sample(system="corpus", kind=text.kind, tone=text.tone, name=text.name, text=text.text)
        for text in rng.sample(corpus.texts, min(count, len(corpus.texts)))
    ]


def _known_themes(nouns: Sequence[Noun], rng: Random) -> list[str]:
    """One to three nouns, in either number, half of them typed without accents."""
    chosen = rng.sample(nouns, rng.choices((1, 2, 3), (7, 2, 1))[0])
    typed = " ".join(noun.plural if rng.random() < 0.2 else noun.word for noun in chosen)
    typed = fold(typed) if rng.random() < 0.5 else typed
    return [word for word in words(typed) if word not in PARTICLES][:3]


def answers(
    system: str, writer: Writer, orders: Sequence[Order], *, in_one_chat: bool = False
) -> list[Sample]:
    """One chat is steered clear of what it has been served. Otherwise each order stands alone."""
    samples = []
    names: set[str] = set()
    ideas: dict[Tone, set[str]] = defaultdict(set)
    for start in range(0, len(orders), _ORDERS_AT_ONCE):
        avoid = Avoid(names=frozenset(names), ideas=frozenset().union(*ideas.values()))
        batch = [
            order.model_copy(update={"avoid": avoid})
            for order in orders[start : start + _ORDERS_AT_ONCE]
        ]
        for order, delivery in zip(batch, writer.write(batch), strict=True):
            texts = delivery.texts
            for text in texts if in_one_chat else ():
                # As in chat, a repeat means that this tone's ideas have run out, and start afresh.
                if text.idea in avoid.ideas & ideas[text.tone]:
                    ideas[text.tone].clear()
                names.add(text.name)
                ideas[text.tone].add(text.idea)
            asked = order.model_dump(include={"kind", "tone", "themes"})
            answer = texts[0].model_dump(include={"plan", "name", "text"}) if texts else {}
            samples.append(Sample(system=system, **asked, **answer))
    if orders:
        kinds = dict.fromkeys(order.kind for order in orders)
        progress.note(f"{', '.join(kinds)}, {system}: {len(samples)} texts")
    return samples
