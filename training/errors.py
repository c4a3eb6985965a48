"""Failures that a maintainer can mend, each told in one line."""

from pydantic import ValidationError


class TrainingError(Exception):
    pass


def first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    return "".join(f"{part}: " for part in problem["loc"]) + problem["msg"]
