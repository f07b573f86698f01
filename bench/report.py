"""Prints figures as Markdown tables."""

from statistics import median

from rig import Cost, medians

COST_COLUMNS = ("time", "CPU", "/ released", "CPU / released")


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(first: str, *cells: str) -> None:
    print(f"| {first:<46} |", *(f"{cell:>11} |" for cell in cells), flush=True)


def ms(duration: float) -> str:
    return f"{duration * 1000:,.{2 if duration < 0.01 else 1 if duration < 0.1 else 0}f} ms"


def mb(megabytes: float) -> str:
    return f"{megabytes:.1f} MB"


def ratio(figure: float, other: float) -> str:
    return f"{figure / other:.2f}x"


def cost_cells(rounds: list[list[Cost]]) -> list[str]:
    """The binary's median cost. If the released one's follows, the median of the rounds' ratios."""
    cells = [*map(ms, medians(rounds)[0])]
    if len(rounds[0]) == 1:
        return [*cells, "", ""]
    return cells + [ratio(median(own[k] / other[k] for own, other in rounds), 1) for k in (0, 1)]
