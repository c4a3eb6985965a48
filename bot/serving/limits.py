"""The sizes and times that serving keeps to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    queued_texts: int = 300
    """What two cores write in about half the deadline."""
    batch_texts: int = 20
    """Larger batches would keep a lone drink waiting for seconds. With more than these waiting,
    each gets fewer candidates."""
    deadline_seconds: float = 60
    batch_seconds: float = 45
    load_seconds: float = 180

    shelf_texts: int = 20
    """Kept ready for each kind and tone: twice the largest order."""
    refill_texts: int = 2
    """Written in one go, which a player may have to wait for. With 0 the pool is only used up."""
    quiet_seconds: float = 0.2
    """Refilling holds off this long after a player's order, since another often follows. Much
    longer, and steady traffic would keep an empty pool empty."""

    registry_seconds: float = 1
    """How often to look for a promotion, a rollback or a trial."""
