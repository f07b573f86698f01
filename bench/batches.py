"""Start-up, and files of boards through the command line and as batches."""

import json
import os
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from boards import EIGHT, FIFTEEN, PUZZLES, Board, Puzzle, spell
from rig import Command, Rig, Server, heading, megabytes, ms, row, run, seconds, side_by_side


def start(rig: Rig) -> None:
    """From starting the program to its first 3x3 answer."""
    board = rig.write("board", EIGHT.file(EIGHT.draw_solvable(1)))

    def serve() -> float:
        starting = rig.serve()
        took = seconds(lambda: starting.__enter__().ask("/eight", board.read_bytes()))
        starting.__exit__(None, None, None)
        return took

    timers: dict[str, Callable[[], float]] = {
        "tilepath solve": partial(run, [rig.binary, "solve", "eight"], board),
        "tilepath serve": serve,
    }
    if "eight" in rig.baselines:
        timers["baseline"] = partial(run, [rig.baselines["eight"]], board)
    times = side_by_side(31, timers)
    heading("Start to first answer", "program", "time", "faster by")
    for name, took in times.items():
        row(name, ms(took), faster_by(times, name))
    with rig.serve() as server:
        print(f"\nResident after boot: {megabytes(server.pid, 'VmRSS'):.1f} MB")


def batches(rig: Rig) -> None:
    columns = ("time", "faster by", "vs a tenth", "peak memory")
    for puzzle in PUZZLES:
        for goal in (puzzle.goal, puzzle.draw(1)[0]):
            # Searches vary so much that ten times the work has to be the same boards ten times.
            searched = puzzle is FIFTEEN
            boards = puzzle.draw_solvable(100, goal) * 10 if searched else puzzle.draw(1_000_000)
            heading(f"{puzzle.name}, goal {spell(goal)}", "boards and interface", *columns)
            with rig.serve() as server:
                earlier: dict[int, dict[str, float]] = {}
                for size in puzzle.sizes:
                    times, peaks = measure(rig, server, puzzle, goal, boards[:size])
                    tenth = earlier.get(size // 10)
                    earlier[size] = times
                    for name, took in times.items():
                        growth = f"{took / tenth[name]:.1f}x" if tenth else ""
                        peak = f"{peaks[name]:.1f} MB" if name in peaks else ""
                        row(f"{size:,} {name}", ms(took), faster_by(times, name), growth, peak)


def measure(
    rig: Rig, server: Server, puzzle: Puzzle, goal: Board, boards: list[Board]
) -> tuple[dict[str, float], dict[str, float]]:
    text = rig.write("boards.txt", puzzle.file(boards))
    solve: Command = [rig.binary, "solve", puzzle.name, "--goal", spell(goal)]
    commands = {"solve": solve, "solve --json": [*solve, "--json"]}
    compact = partial(json.dumps, separators=(",", ":"))
    bodies = {
        "text batch": text,
        "JSON batch of strings": rig.write("strings", compact({"boards": [*map(spell, boards)]})),
    }
    if len(arrays := compact({"boards": boards})) <= 32 << 20:
        bodies["JSON batch of arrays"] = rig.write("arrays", arrays)
    url = server.url(f"/{puzzle.name}/batch?goal={spell(goal)}")

    peaks = {name: peak_of(command, text, len(boards)) for name, command in commands.items()}
    for name, body in bodies.items():  # This also builds the goal's table.
        server.reset_peak()
        curl(url, body)
        peaks[name] = megabytes(server.pid)

    timers: dict[str, Callable[[], float]] = {}
    timers |= {name: partial(run, command, text) for name, command in commands.items()}
    timers |= {name: partial(curl, url, body) for name, body in bodies.items()}
    if puzzle.name in rig.baselines:  # It knows only the default goal, which is as much work.
        timers["baseline"] = partial(run, [rig.baselines[puzzle.name]], text)
    return side_by_side(3 if puzzle is FIFTEEN else 7, timers), peaks


def curl(url: str, body: Path) -> float:
    command = ["curl", "-fsS", "-o", os.devnull, "-w", "%{time_total}", "--data-binary"]
    return float(subprocess.check_output([*command, f"@{body}", url]))


def peak_of(command: Command, source: Path, answers: int) -> float:
    """The input stays open after the file, so that the program is still there to be measured."""
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(["cat", source, "-"], stdin=pipe, stdout=pipe) as cat,
        subprocess.Popen(command, stdin=cat.stdout, stdout=pipe) as process,
    ):
        assert cat.stdin
        assert process.stdout
        for _ in range(answers):
            process.stdout.readline()
        peak = megabytes(process.pid)
        cat.stdin.close()
        return peak


def faster_by(times: dict[str, float], name: str) -> str:
    has_peer = "baseline" in times and name != "baseline"
    return f"{times['baseline'] / times[name]:.1f}x" if has_peer else ""
