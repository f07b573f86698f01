"""Prints figures as Markdown tables."""

from collections.abc import Sequence

from rig import Cost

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


def cost_cells(costs: Sequence[Cost]) -> list[str]:
    """The binary's cost, and its ratio to the released one's if that follows."""
    ratios = map(ratio, *costs, strict=True) if len(costs) == 2 else ["", ""]
    return [*map(ms, costs[0]), *ratios]
