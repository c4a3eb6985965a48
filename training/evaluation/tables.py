"""A report's figures as Markdown tables."""

from collections.abc import Mapping

from training.evaluation.report import Grades, Report
from training.markdown import table


def measures_table(report: Report) -> str:
    return table(
        "system",
        {
            str(system): {"texts": len(report.samples[system]), **_percentages(shares)}
            for system, shares in report.measures.items()
        },
    )


def decodings_table(report: Report) -> str:
    return table(
        "decoding",
        {
            method: {"texts": len(attempt.samples), **_percentages(attempt.shares)}
            | {"ms a text": round(attempt.seconds_a_text * 1000)}
            for method, attempt in report.decodings.items()
        },
    )


def grades_table(grades: Grades) -> str:
    return table(
        "system",
        {
            str(system): {"texts": shares["table-ready"].total, **shares}
            for system, shares in grades.items()
        },
    )


def _percentages(shares: Mapping[str, float]) -> dict[str, str]:
    return {name: f"{share:.1%}" for name, share in shares.items()}
