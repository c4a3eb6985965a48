"""One model's ready texts: ranked, screened, and each served once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from bot.serving.limits import Limits
from bot.serving.pool_file import PoolFile
from model.bundle import Manifest
from model.orders import Avoid, HouseRules, Order, Text, Tone, tones_of
from model.screening import Screen
from model.taste import Taste

# Screening runs on the event loop, and a community's rules may refuse every text.
SPARE_SCREENINGS = 5


@dataclass(frozen=True)
class Shelf:
    kind: str
    tone: Tone
    family: bool
    """Family mode plans its texts differently, so it cannot just sift the others."""


def is_plain(order: Order) -> bool:
    """Whether a text written before the order came can fill it."""
    honoured = {"kind", "tone", "count", "house", "avoid"}
    return not order.model_dump(exclude=honoured, exclude_defaults=True)


class Pool:
    def __init__(
        self, manifest: Manifest, screen: Screen, taste: Taste, file: PoolFile, limits: Limits
    ) -> None:
        self._screen = screen
        self._taste = taste
        self._rng = Random()
        self._file = file
        self._limits = limits
        # Shelves for family mode appear when somebody first looks at them.
        self._shelves: dict[Shelf, list[Text]] = defaultdict(list)
        for kind in manifest.kinds:
            self._shelves |= {Shelf(kind, tone, False): [] for tone in tones_of(kind)}
        self._last_avoided: dict[str, Avoid] = defaultdict(Avoid)
        left = file.left_by(manifest.id)
        self._from_earlier_run = {text.name for text, _ in left}
        for text, family in left:
            self._shelves[Shelf(text.kind, text.tone, family)].append(text)

    def peek(self, order: Order) -> list[Text]:
        """As many of the texts that a plain order asks for as are ready."""
        return list(islice(self._suitable(order), order.count))

    def take(self, order: Order) -> list[Text]:
        texts = self.peek(order)
        # Without this, texts that nobody can use would in time be all that the shelves hold.
        unusable = (text for text in self._on_offer(order) if text not in texts)
        self._remove([*texts, *islice(unusable, order.count - len(texts))], order.house.family)
        self._last_avoided[order.kind] = order.avoid.adding(texts)
        return texts

    def wanting(self) -> list[Shelf]:
        """The shelves that are not full, the emptiest first."""
        emptiest_first = sorted(self._shelves, key=lambda shelf: len(self._shelves[shelf]))
        return list(filter(self._portion, emptiest_first))

    def refill_order(self, shelf: Shelf) -> Order:
        """For texts that are new both to the pool and to whoever ordered their kind last."""
        held = [text for text in chain(*self._shelves.values()) if text.kind == shelf.kind]
        avoid = self._last_avoided[shelf.kind].adding(held)
        return Order(
            kind=shelf.kind,
            tone=shelf.tone,
            count=self._portion(shelf),
            house=HouseRules(family=shelf.family),
            avoid=Avoid(names=avoid.names, ideas=avoid.ideas),
        )

    def add(self, shelf: Shelf, texts: Sequence[Text]) -> None:
        self._shelves[shelf] += texts
        self._file.add(texts, shelf.family)

    def _portion(self, shelf: Shelf) -> int:
        room = max(self._limits.shelf_texts - len(self._shelves[shelf]), 0)
        return min(room, self._limits.refill_texts)

    def _on_offer(self, order: Order) -> list[Text]:
        family = order.house.family
        tones = [order.tone] if order.tone else tones_of(order.kind)
        fit = [tone for tone in tones if not (family and tone is Tone.SINISTER)]
        return [text for tone in fit for text in self._shelves[Shelf(order.kind, tone, family)]]

    def _suitable(self, order: Order) -> Iterator[Text]:
        offered, avoid = self._taste.shuffled(self._on_offer(order), self._rng), order.avoid
        ideas = set(avoid.ideas - {""})
        fresh = (
            text
            for text in offered
            if not (text.name in avoid.names or text.idea in ideas or text.base in avoid.bases)
        )
        for text in islice(fresh, order.count + SPARE_SCREENINGS):
            if self._passes_screening(text, order.house):
                ideas |= {text.idea} - {""}
                yield text

    def _passes_screening(self, text: Text, house: HouseRules) -> bool:
        """The worker knew neither this community's words nor those of a later release."""
        if not house.blocked and text.name not in self._from_earlier_run:
            return True
        return not self._screen.text(f"{text.name}. {text.text}", house).flagged

    def _remove(self, texts: Sequence[Text], family: bool) -> None:
        for text in texts:
            self._shelves[Shelf(text.kind, text.tone, family)].remove(text)
        self._file.remove(texts)
