"""The bot as players meet it: the installed program and the shipped model, on loopback."""

from benchmarks.chat import commands, footprint, orders, votes

BENCHMARKS = (
    orders.from_the_pool,
    orders.from_the_worker,
    orders.fifty_at_once,
    footprint.start,
    footprint.at_rest,
    votes.votes_a_second,
    commands.through_each_front,
    commands.on_a_million_texts,
)
