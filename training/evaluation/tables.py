"""A report's figures as Markdown tables."""

from collections.abc import Mapping

from training.evaluation.report import Grades, Report
from training.markdown import table


def systems_table(report: Report, grades: Grades) -> str:
    return table("system", systems_rows(report, grades))


def systems_rows(report: Report, grades: Grades) -> dict[str, dict[str, str]]:
    rows = {}
    for system, standing in report.standings.items():
        bits = {sort: f"{figure:.2f}" for sort, figure in standing.bits.items()}
        rows[f"{system.kind}, {standing.manifest.id}"] = {
            "parameters": f"{standing.parameters:,}",
            "training": _duration(standing.manifest.training_seconds),
            "bits, unseen": bits.get("unseen", "-"),
            "bits, retold": bits.get("retold", "-"),
            "table-ready": str(grades.get(system, {}).get("table-ready", "-")),
            "ms a text": f"{standing.seconds_a_text * 1000:.1f}",
        }
    return rows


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


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds:.1f} s" if seconds < 60 else f"{seconds / 60:.1f} min"


def _percentages(shares: Mapping[str, float]) -> dict[str, str]:
    return {name: f"{share:.1%}" for name, share in shares.items()}
