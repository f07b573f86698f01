"""The 4x4 search, on published boards and on fresh ones."""

import os
import statistics
import subprocess
from functools import partial
from pathlib import Path

from boards import FIFTEEN, spell
from rig import Rig, Server, heading, megabytes, ms, row, seconds


def search(rig: Rig) -> None:
    heading("The 4x4 search", "work", "figure")
    with rig.serve("--threads=1") as server:
        for thread in Path(f"/proc/{server.pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), {min(os.sched_getaffinity(0))})
        row("first use, one core: tables and 20 boards", ms(seconds(partial(warm_up, server, 15))))
        korf(rig, server, "one core")
        boards = FIFTEEN.draw_solvable(1000)
        times = sorted(seconds(partial(server.ask, f"/fifteen?board={spell(b)}")) for b in boards)
        row("1,000 random boards by GET, one core: mean", ms(statistics.mean(times)))
        for name, place in {"median": 499, "99th percentile": 989, "worst": 999}.items():
            row(name, ms(times[place]))
    with rig.serve() as server:
        slowest = max(seconds(partial(warm_up, server, blank)) for blank in range(16))
        row("slowest first use among the 16 blank cells", ms(slowest))
        row("peak memory with all 16", f"{megabytes(server.pid):.0f} MB")
        korf(rig, server, "all cores")
        draws = [seconds(partial(server.ask, "/fifteen/random?steps=60")) for _ in range(100)]
        row("random, 60 steps: median of 100", ms(statistics.median(draws)))
        row("worst", ms(max(draws)))
    if rig.hardest:
        times = [solve_alone(rig, board, steps) for board, steps in published(rig.hardest)]
        row(f"{len(times)} hardest, each by tilepath solve: median", ms(statistics.median(times)))
        row("worst", ms(max(times)))


def warm_up(server: Server, blank: int) -> None:
    goal = [*range(1, 16)]
    goal.insert(blank, 0)
    boards = FIFTEEN.file(FIFTEEN.draw_solvable(20, goal))
    server.ask(f"/fifteen/batch?goal={spell(goal)}", boards.encode())


def published(file: Path) -> list[tuple[str, int]]:
    lines = (line.split("\t") for line in file.read_text().splitlines())
    return [(board, int(steps)) for board, steps in lines]


def korf(rig: Rig, server: Server, cores: str) -> None:
    if not rig.korf:
        return
    boards, steps = zip(*published(rig.korf), strict=True)
    ask = partial(server.ask, "/fifteen/batch", "\n".join(boards).encode())
    if tuple(map(len, ask().split())) != steps:
        raise RuntimeError("a length differs from the published one")
    row(f"Korf's 100 as one batch, {cores}", ms(statistics.median(seconds(ask) for _ in range(5))))


def solve_alone(rig: Rig, board: str, steps: int) -> float:
    def solve() -> None:
        moves = subprocess.check_output([rig.binary, "solve", "fifteen"], input=board, text=True)
        if len(moves.strip()) != steps:
            raise RuntimeError(f"{board} took {moves}")

    return seconds(solve)
