"""The extractive recap beside the classic methods on held-out notes, and how long it takes."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from types import SimpleNamespace

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.figures import Figure
from model.recap.extractive import Extractor
from model.recap.pipeline import recap
from model.recap.sentences import split_sentences
from model.words import fold, words
from training.recaps import Sample, fit_weights, read_samples

MEASURES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
CUE_FEATURES = ("plot", "rules", "chatter")
RESAMPLES = 10_000

Ranking = Callable[[Sequence[str]], Sequence[str]]


def rouge() -> list[Figure]:
    """Every rival chooses among the same sentences, and may be as long as our recap."""
    samples = read_samples("held-out")
    recaps = [recap(sample.notes, Extractor()) for sample in samples]
    lengths = list(zip(samples, map(len, recaps), strict=True))
    rankings: dict[str, Ranking] = {
        "first sentences": list,
        "TextRank": _text_rank,
        "longest sentences": lambda sentences: sorted(sentences, key=len, reverse=True),
    }
    rivals = {
        name: [_fill(rank(found := split_sentences(s.notes)), found, room) for s, room in lengths]
        for name, rank in rankings.items()
    }
    uncued = Extractor(weights=fit_weights(read_samples("tuning"), without=CUE_FEATURES))
    rivals["Taberna without word lists"] = [recap(s.notes, uncued, room) for s, room in lengths]
    ours = _score(samples, recaps)
    figures = list(_with_intervals("Taberna", ours))
    for name, written in rivals.items():
        theirs = _score(samples, written)
        target = "above 0" if name in ("first sentences", "TextRank") else ""
        figures += _with_intervals(name, theirs)
        figures += _with_intervals(f"lead over {name}", ours - theirs, target)
    return figures


def seconds() -> list[Figure]:
    """The whole command, from starting Python, on the notes repeated as often as it takes."""
    return [
        Figure(f"Recap of {count:,} words", _time_command(_long_notes(count)), "s", target)
        for count, target in ((10_000, "2"), (50_000, ""), (200_000, ""))
    ]


def _text_rank(sentences: Sequence[str]) -> list[str]:
    summarizer = TextRankSummarizer(Stemmer("spanish"))
    summarizer.stop_words = get_stop_words("spanish")
    parsed = [Sentence(sentence, SimpleNamespace(to_words=words)) for sentence in sentences]
    ratings = summarizer.rate_sentences(ObjectDocumentModel([Paragraph(parsed)]))
    return [str(sentence) for sentence in sorted(ratings, key=ratings.get, reverse=True)]


def _fill(ranked: Sequence[str], sentences: Sequence[str], room: int) -> str:
    chosen: list[str] = []
    for sentence in ranked:
        if len("\n".join([*chosen, sentence])) <= room:
            chosen.append(sentence)
    return "\n".join(sorted(chosen, key=sentences.index))


def _score(samples: Sequence[Sample], recaps: Sequence[str]) -> np.ndarray:
    """F1 in points, by document and measure."""
    # The package's own tokenizer would split words at every accent.
    stem = Stemmer("spanish")
    tokenizer = SimpleNamespace(tokenize=lambda text: [fold(stem(word)) for word in words(text)])
    scorer = RougeScorer(list(MEASURES), tokenizer=tokenizer)
    scores = map(scorer.score, (sample.recap for sample in samples), recaps)
    return 100 * np.array([[score[measure].fmeasure for measure in MEASURES] for score in scores])


def _with_intervals(name: str, scores: np.ndarray, target: str = "") -> Iterator[Figure]:
    """Each mean with its 95% interval, from resampling the documents."""
    means = np.random.default_rng(0).choice(scores, (RESAMPLES, len(scores))).mean(axis=1)
    lows, highs = np.percentile(means, [2.5, 97.5], axis=0)
    for title, mean, low, high in zip(MEASURES.values(), scores.mean(0), lows, highs, strict=True):
        yield Figure(f"Recap, {title}: {name}", mean, f"points ({low:.1f} to {high:.1f})", target)


def _long_notes(count: int) -> str:
    notes, samples = [], cycle(read_samples("tuning") + read_samples("held-out"))
    while count > 0:
        notes.append(next(samples).notes)
        count -= len(notes[-1].split())
    return "\n".join(notes)


def _time_command(notes: str) -> float:
    command = [sys.executable, "-c", "from bot.cli import main; main()", "summarize", "-"]
    start = time.perf_counter()
    subprocess.run(command, input=notes.encode(), capture_output=True, check=True)
    return time.perf_counter() - start
