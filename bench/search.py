"""The exact 4x4 search, on published boards and on fresh ones."""

import json
import os
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from boards import FIFTEEN, Board, published, shape, spell
from report import COST_COLUMNS, cost_cells, heading, mb, ms, row
from rig import Rig, Server, summarise

Work = Callable[[Server], object]


def search(rig: Rig) -> None:
    heading("The 4x4 search", "work, and its mean", *COST_COLUMNS, "median", "99th", "worst")

    def measure(name: str, servers: list[Server], works: Sequence[Work]) -> None:
        if not works or not rig.wants(name):
            return
        costs = [[server.cost(partial(work, server)) for server in servers] for work in works]
        means = summarise(costs, statistics.mean)
        times = sorted(cost[0].time for cost in costs)
        ranks = (ms(times[(len(times) - 1) * share // 100]) for share in (50, 99, 100))
        row(name, *cost_cells([means]), *ranks)

    def solving(name: str) -> list[Work]:
        boards = published(rig.data, name)
        return [partial(solve, *entry) for entry in boards[: rig.sample(len(boards))]]

    korf = published(rig.data, "korf100_blank_last.tsv")
    korf_batches = [partial(solve_batch, korf)] * (rig.sample(5) if korf else 0)
    with rig.serve_each("--threads=1") as servers:
        for server in servers:
            for thread in Path(f"/proc/{server.pid}/task").iterdir():
                os.sched_setaffinity(int(thread.name), {min(os.sched_getaffinity(0))})
        measure("first use, one core: tables and 20 boards", servers, [first_use(15)])
        measure("Korf's 100 as one batch, one core", servers, korf_batches)
        fresh = [partial(solve, board, 0) for board in FIFTEEN.draw_solvable(rig.sample(1000))]
        measure("random boards, one core", servers, fresh)
    with rig.serve_each("--search-timeout=100") as servers:
        cells = [first_use(blank) for blank in range(15, -1, -1)][: rig.sample(16)]
        measure("first use of each blank cell of the goal", servers, cells)
        peak = servers[0].megabytes()
        for server in servers:
            first_use(15)(server)  # The cache may have dropped these tables for the later ones.
        measure("Korf's 100 as one batch", servers, korf_batches)
        shuffles = [partial(shuffle, seed) for seed in range(rig.sample(100))]
        measure("shuffles of 60 steps", servers, shuffles)
        measure("80-move boards", servers, solving("fifteen_80_moves.tsv"))
        measure("patterned boards", servers[:1], solving("fifteen_patterned.tsv"))
    print(f"\nPeak memory after all first uses: {mb(peak)}")


def first_use(blank: int) -> Work:
    puzzle = replace(FIFTEEN, goal=shape(4, 4, blank).goal)
    boards = puzzle.file(puzzle.draw_solvable(20)).encode()
    return lambda server: server.ask(f"/fifteen/batch?goal={spell(puzzle.goal)}", boards)


def solve(board: Board, known: int, server: Server) -> None:
    FIFTEEN.check(board, json.loads(server.ask(f"/fifteen?board={spell(board)}")), known=known)


def solve_batch(boards: list[tuple[Board, int]], server: Server) -> None:
    answers = server.ask("/fifteen/batch", FIFTEEN.file([board for board, _ in boards]).encode())
    if [*map(len, answers.splitlines())] != [steps for _, steps in boards]:
        raise RuntimeError("a length differs from the published one")


def shuffle(seed: int, server: Server) -> None:
    server.ask(f"/fifteen/random?steps=60&seed={seed}")
