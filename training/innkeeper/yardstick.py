"""The classic rival to his classifier: an encoder-decoder trained on the same lines and answers."""

import math
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer

from model.cleanup import tidy_text
from model.engine.network import Tokens
from model.engine.searches import BeamSearch, Prompt, Rules
from model.innkeeper.answers import Answers, Saying
from model.innkeeper.listener import read_speller
from model.innkeeper.protocol import FOLDER
from model.orders import Decoding, Method
from model.plan import END, START
from model.words import WORD, sentences
from training.errors import TrainingError
from training.innkeeper.lines import GradedExchange, Line
from training.innkeeper.seq2seq import EncoderDecoder, Exchange
from training.recipe import Schedule
from training.tokenizing import train_word_tokenizer
from training.trainer import train_in_one_sitting

SCHEDULE = Schedule(
    optimiser="muon",
    learning_rate=3e-3,
    weight_decay=0.05,
    batch=64,
    warm_up=0.02,
    cool_down=0.7,
    bfloat16=True,
)
_MOST_WORDS = 10_000
_LONGEST_ANSWER = 60
_DECODING = Decoding(method=Method.BEAM, beams=8)
# Of an answer that he has never given.
INVENTED = "invented"


class Yardstick:
    """It has the innkeeper's own speller in front, and gets his capitals back afterwards."""

    def __init__(self, lines: Sequence[Line], seed: int = 0) -> None:
        by_intent = Answers().by_intent
        self._seed = seed
        self._speller = read_speller(FOLDER, (line.text for line in lines))
        heard = [self._speller.mend(line.text) for line in lines]
        self._learnt = set(heard)
        pairs = [
            (mended, saying)
            for mended, line in zip(heard, lines, strict=True)
            for saying in by_intent[line.intent]
        ]
        if len(pairs) < SCHEDULE.batch:
            raise TrainingError(f"The lines give {len(pairs)} exchanges, less than one batch")
        self._line_words = train_word_tokenizer(map(_spaced, heard), _MOST_WORDS)
        self._answer_words = train_word_tokenizer((_spaced(s.text) for _, s in pairs), _MOST_WORDS)
        self._exchanges = [self._exchange(mended, saying.text) for mended, saying in pairs]
        self._sayings = {tuple(_encode(self._answer_words, s.text)): s for _, s in pairs}
        torch.manual_seed(seed)
        sizes = self._line_words.get_vocab_size(), self._answer_words.get_vocab_size()
        self.model = EncoderDecoder(*sizes).eval()

    def learn(self, epochs: int) -> float:
        """Return the seconds of processor time that it took."""
        schedule = SCHEDULE.model_copy(update={"epochs": epochs})
        return train_in_one_sitting(self.model, self._exchanges, schedule, self._seed).seconds

    def answer(self, line: str) -> Saying:
        heard = _encode(self._line_words, self._speller.mend(line))
        start, end = _encode(self._answer_words, "")
        rules = Rules(_DECODING, _LONGEST_ANSWER, end, quote=end)  # it quotes nothing
        tokens = [start, *self.model.answer(heard, BeamSearch(Prompt([start]), rules))]
        if written := self._sayings.get(tuple(tokens)):
            return written
        said = (sentence for each in self._sayings.values() for sentence in sentences(each.text))
        names = (word for sentence in said for word in WORD.findall(sentence)[1:])
        return Saying(intent=INVENTED, text=tidy_text(self._answer_words.decode(tokens), "", names))

    @torch.no_grad()
    def bits_per_character(self, graded: Sequence[GradedExchange]) -> float | None:
        """Of the answers that were graded as fitting, after the lines that it never learnt."""
        pairs = [
            (mended, saying.text)
            for each in graded
            if each.fits and (mended := self._speller.mend(each.text)) not in self._learnt
            for saying in self._sayings.values()
            if each.answer.startswith(saying.text)
        ]
        if not pairs:
            return None
        nats: float = self.model([self._exchange(*pair) for pair in pairs]).item()
        return round(nats / sum(len(answer) for _, answer in pairs) / math.log(2), 4)

    def _exchange(self, mended: str, answer: str) -> Exchange:
        return Exchange(_encode(self._line_words, mended), _encode(self._answer_words, answer))


def _spaced(text: str) -> str:
    return f" {text}".lower().rstrip()


def _encode(tokenizer: Tokenizer, text: str) -> Tokens:
    return tokenizer.encode(f"{START}{_spaced(text)}{END}").ids
