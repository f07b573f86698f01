"""Start-up, and files of boards through the command line and over HTTP."""

import json
import os
import subprocess
import time
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

from boards import EIGHT, FIFTEEN, MAGICBOARD, Board, Puzzle, shape, spell
from report import COST_COLUMNS, cost_cells, heading, mb, ms, ratio, row
from rig import Command, Cost, Rig, Server, medians, run, take_turns

PATHS = {"solve": "batch", "verify": "verify/batch", "random": "random"}
# The words of a command, the kind of file that it reads, and how many boards it is given.
BULK_JOBS = [
    ("solve eight", "text", 1_000_000),
    ("solve eight format=steps", "text", 1_000_000),
    ("solve eight format=csv", "text", 1_000_000),
    ("solve eight format=json", "text", 1_000_000),
    ("solve eight format=jsonl", "text", 1_000_000),
    ("solve eight format=jsonl include=next", "text", 1_000_000),
    ("solve eight format=jsonl include=states", "text", 100_000),
    ("solve eight format=jsonl include=solutions", "text", 100_000),
    ("solve eight metric=slides", "text", 1_000_000),
    ("solve eight letters=tile goal=snail", "text", 1_000_000),
    ("solve auto", "text", 1_000_000),
    ("solve eight", "csv", 1_000_000),
    ("solve eight", "jsonl", 1_000_000),
    ("verify eight", "csv", 1_000_000),
    ("verify eight", "jsonl", 1_000_000),
    ("random eight", "", 180_000),  # Hardly more exist.
    ("random eight min_steps=10 max_steps=25 format=csv", "", 100_000),
    ("random 2x5", "", 1_000_000),
    ("solve 2x5", "text", 100_000),
    ("solve 3x4", "text", 10_000),
]


@dataclass(frozen=True)
class Job:
    """One file's work, for either interface."""

    words: str  # An operation, a puzzle and options, such as "solve eight format=csv".
    source: Path

    def command(self, binary: Path) -> Command:
        operation, puzzle, *options = self.words.replace("_", "-").split()
        return [binary, operation, puzzle, *(f"--{option}" for option in options)]

    def run(self, server: Server) -> Cost:
        return run(self.command(server.binary), self.source)

    def peak(self, server: Server) -> float:
        """Through time(1), as a child of this program would inherit its peak."""
        with self.source.open() as stdin:
            command: Command = ["time", "--format=%M", *self.command(server.binary)]
            done = subprocess.run(
                command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
            )
        return int(done.stderr) * 1024 / 1e6

    def send(self, server: Server) -> Cost:
        operation, puzzle, *options = self.words.split()
        curl = ["curl", "-fsS", "--noproxy", "*", "-o", os.devnull, "-w", "%{time_total}"]
        curl += [] if operation == "random" else ["--data-binary", f"@{self.source}"]
        url = server.url(f"/{puzzle}/{PATHS[operation]}?{'&'.join(options)}")
        before = server.cpu()
        return Cost(float(subprocess.check_output([*curl, url])), server.cpu() - before)


def start(rig: Rig) -> None:
    """From starting the program to its first 3x3 answer."""
    board = rig.write("board", EIGHT.file(EIGHT.draw_solvable(1)))

    def solve(binary: Path) -> Cost:
        return run([binary, "solve", "eight"], board)

    def serve(binary: Path) -> Cost:
        began = time.perf_counter()
        with rig.serve(binary=binary) as server:
            server.ask("/eight", board.read_bytes())
            return Cost(time.perf_counter() - began, server.cpu())

    heading("Start to first answer", "program", *COST_COLUMNS)
    for timer in solve, serve:
        costs = take_turns(rig.sample(51), [partial(timer, binary) for binary in rig.binaries])
        row(f"tilepath {timer.__name__}", *cost_cells(costs))
    if rig.hdu1043:
        row("baseline", *cost_cells(take_turns(11, [partial(run, [rig.hdu1043], board)])))
    with rig.serve_each() as servers:
        sizes = (mb(server.megabytes("VmRSS")) for server in servers)
        print("\nResident after boot:", "; released: ".join(sizes))


def batches(rig: Rig) -> None:
    """The named puzzles' plain files, which the baselines and the released binary read too."""
    for puzzle, baseline, sizes in [
        (MAGICBOARD, rig.aoj0121, (1, 1_000, 1_000_000)),
        (EIGHT, rig.hdu1043, (1, 1_000, 1_000_000)),
        (FIFTEEN, None, (1, 200)),
    ]:
        heading(puzzle.name, "boards and interface", *COST_COLUMNS, "faster by", "peak memory")
        with rig.serve_each() as servers:
            for size in map(rig.sample, sizes):
                compare_interfaces(rig, servers, puzzle, baseline, size)


def compare_interfaces(
    rig: Rig, servers: list[Server], puzzle: Puzzle, baseline: Path | None, size: int
) -> None:
    boards = puzzle.draw(size) if size > 1 else puzzle.draw_solvable(1)
    text = Job(f"solve {puzzle.name}", rig.write("boards.txt", puzzle.file(boards)))
    another_goal = replace(text, words=f"{text.words} goal={spell(puzzle.draw_solvable(1)[0])}")
    # Servers are timed with their tables built.
    warm_up = rig.write("warm-up.txt", puzzle.file(puzzle.draw(200)))
    for job, server in product([text, another_goal], servers):
        replace(job, source=warm_up).send(server)

    def in_json(name: str, entries: list[Board] | list[str]) -> Job:
        body = json.dumps({"boards": entries}, separators=(",", ":"))
        return replace(text, source=rig.write(name, body))

    peer = take_turns(3, [partial(run, [baseline], text.source)]) if baseline else []
    if peer:
        row(f"{size:,} baseline", *cost_cells(peer), "", "")
    for name, timer, job in [
        ("solve", Job.run, text),
        ("solve, another goal", Job.run, another_goal),
        ("solve --json", Job.run, replace(text, words=f"{text.words} json")),
        ("text batch", Job.send, text),
        ("text batch, another goal", Job.send, another_goal),
        ("JSON batch of strings", Job.send, in_json("strings", [*map(spell, boards)])),
        ("JSON batch of arrays", Job.send, in_json("arrays", boards)),
    ]:
        if not rig.wants(f"{puzzle.name} {size:,} {name}"):
            continue
        servers[0].reset_peak()
        rounds = 15 if size > 1_000 else 81
        if puzzle is FIFTEEN:
            rounds = 3 if timer is Job.run else 9
        costs = take_turns(rounds, [partial(timer, job, server) for server in servers])
        peak = job.peak(servers[0]) if timer is Job.run else servers[0].megabytes()
        # A server has its table already, which for a small file is all of the baseline's work.
        is_fair = timer is Job.run or size > 1_000
        faster_by = ratio(medians(peer)[0].time, medians(costs)[0].time) if peer and is_fair else ""
        row(f"{size:,} {name}", *cost_cells(costs), faster_by, mb(peak))


def bulk(rig: Rig) -> None:
    """Each job beside plain `solve`, board for board, and beside a tenth of its own input."""
    columns = ("boards", "time", "/ plain", "CPU / plain", "/ a tenth", "peak memory", "of a tenth")
    heading("Data sets", "command and input", *columns, "a tenth by HTTP", "/ plain")
    most = rig.sample(1_000_000)
    inputs = {("eight", kind): lines for kind, lines in games(rig, EIGHT.draw(most)).items()}
    inputs["auto", "text"] = inputs["eight", "text"]
    for puzzle in shape(2, 5), shape(3, 4):
        inputs[puzzle.name, "text"] = puzzle.file(puzzle.draw(most // 10 + 1)).splitlines(True)

    def job(words: str, kind: str, count: int) -> Job:
        if not kind:
            return Job(f"{words} count={count}", Path(os.devnull))
        header = "id,board,moves\n" if kind == "csv" else ""
        lines = inputs[words.split()[1], kind][:count]
        return Job(words, rig.write(f"{words.split()[1]}-{count}.{kind}", header + "".join(lines)))

    plain, plain_tenth = (job("solve eight", "text", count) for count in (most, most // 10))
    with rig.serve() as server:
        for words, kind, size in BULK_JOBS:
            if not rig.wants(name := f"{words} {kind and f'< {kind}'}"):
                continue
            count = rig.sample(size)
            whole, tenth = job(words, kind, count), job(words, kind, count // 10)
            timers = (whole.run, tenth.run, plain.run, tenth.send, plain_tenth.send)
            own, small, base, sent, sent_base = medians(
                take_turns(5, [partial(t, server) for t in timers])
            )
            share = count / most
            row(
                name,
                f"{count:,}",
                ms(own.time),
                ratio(own.time, base.time * share),
                ratio(own.cpu, base.cpu * share),
                ratio(own.time, small.time),
                mb(whole.peak(server)),
                mb(tenth.peak(server)),
                ms(sent.time),
                ratio(sent.time, sent_base.time * share),
            )


def games(rig: Rig, boards: list[Board]) -> dict[str, list[str]]:
    """The lines of each kind of file. Those with fields hold a solution too, if there is one."""
    text = EIGHT.file(boards)
    solved = subprocess.check_output([rig.binary, "solve", "eight"], input=text, text=True)
    answers = solved.replace("unsolvable", "").splitlines()
    rows = [*enumerate(zip(map(spell, boards), answers, strict=True))]
    return {
        "text": text.splitlines(True),
        "csv": [f"{n},{board},{moves}\n" for n, (board, moves) in rows],
        "jsonl": [f'{{"id":{n},"board":"{b}","moves":"{moves}"}}\n' for n, (b, moves) in rows],
    }
