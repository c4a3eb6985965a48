"""What may be asked of an abstractive model. Light enough to check before loading one."""

from pydantic import Field

from model.orders import Decoding, Method, Record


class ModelError(Exception):
    """The model cannot summarise these notes. The message is one line that says why."""


class Generation(Record):
    """None leaves a setting as the model has it."""

    prefix: str | None = None
    chunk_tokens: int | None = Field(default=None, ge=8)
    min_tokens: int | None = Field(default=None, ge=0, le=4096)
    max_tokens: int | None = Field(default=None, ge=1, le=4096)
    length_penalty: float | None = Field(default=None, ge=-10, le=10)
    repetition_penalty: float | None = Field(default=None, gt=0, le=10)
    seed: int | None = Field(default=None, ge=0, lt=2**63)
    decoding: Decoding = Decoding()
    """Only the fields that were given count."""

    def search(self) -> dict[str, object]:
        """How tokens are chosen, as the arguments of `generate` in transformers."""
        given = self.decoding.model_dump(exclude_unset=True)
        sampling = given.keys() & {"temperature", "top_k", "top_p", "min_p"}
        arguments = {name: given[name] for name in sampling} | {
            "num_beams": given.get("beams"),
            "no_repeat_ngram_size": given.get("no_repeat_ngram"),
            "length_penalty": self.length_penalty,
            "repetition_penalty": self.repetition_penalty,
        }
        if method := given.get("method", Method.SAMPLE if sampling else None):
            beams = self.decoding.beams if method is Method.BEAM else 1
            arguments |= {"do_sample": method is Method.SAMPLE, "num_beams": beams}
        return {name: value for name, value in arguments.items() if value is not None}
