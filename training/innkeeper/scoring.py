"""Replays the graded lines, so that a grade counts only while he still answers as he did."""

from collections.abc import Sequence

from model.innkeeper.listener import Listener
from model.innkeeper.protocol import PUZZLED
from training.innkeeper.lines import GradedExchange


def score_graded(exchanges: Sequence[GradedExchange], listener: Listener) -> dict[str, int]:
    heard = [(exchange, listener.intent(exchange.text)) for exchange in exchanges]
    standing = [exchange for exchange, intent in heard if intent == exchange.intent]
    return {
        "lines": len(exchanges),
        "fitting": sum(exchange.fits for exchange in standing),
        "not fitting": sum(not exchange.fits for exchange in standing),
        "answered otherwise since graded": len(exchanges) - len(standing),
        "not followed": sum(intent == PUZZLED for _, intent in heard),
    }
