"""The report's charts, as addresses that hold a whole SVG. They suit a light or a dark page."""

from base64 import b64encode
from datetime import date
from io import BytesIO
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from training.evaluation.ratings import Ratings
from training.losses import Losses

COLOURS = ("#c2622d", "#2f8f8a", "#8a6bc4", "#b59520", "#4a83c9", "#c2507e")
_INK = "#8a8178"


def loss_chart(losses: Losses) -> str:
    axes = _axes("nats a token")
    axes.plot(losses.step, losses.loss, color=COLOURS[0], linewidth=2)
    axes.fill_between(losses.step, losses.loss, color=COLOURS[0], alpha=0.1, linewidth=0)
    axes.set_xlabel("step", color=_INK)
    axes.set_xlim(left=0)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _address(axes)


def ratings_chart(ratings: Ratings) -> str:
    """Models take the COLOURS in turn."""
    axes = _axes("liked")
    for rated, colour in zip(ratings.models.values(), cycle(COLOURS)):
        days = [day.toordinal() for day in rated.periods]
        shares = [liked.hits / liked.total for liked in rated.periods.values()]
        lows, highs = zip(*(liked.interval() for liked in rated.periods.values()), strict=True)
        axes.vlines(days, lows, highs, color=colour, alpha=0.25, linewidth=5)
        axes.plot(days, shares, "o-", color=colour, linewidth=2, markersize=4, clip_on=False)
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(lambda day, _: date.fromordinal(int(day)).isoformat())
    first, last = axes.dataLim.intervalx
    axes.set_xlim(first - ratings.period.days / 2, last + ratings.period.days / 2)
    return _address(axes)


def _axes(label: str) -> Axes:
    axes = Figure(figsize=(10, 3), layout="constrained").add_subplot(facecolor="none")
    axes.set_ylabel(label, color=_INK)
    axes.spines[:].set_visible(False)
    axes.tick_params(colors=_INK, length=0, pad=6)
    axes.grid(axis="y", color=_INK, alpha=0.25)
    axes.set_axisbelow(True)
    return axes


def _address(axes: Axes) -> str:
    svg = BytesIO()
    axes.figure.canvas.print_figure(svg, format="svg", facecolor="none")
    return f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
