"""Single requests under wrk, beside nginx returning a fixed string."""

import json
import os
import re
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from boards import EIGHT, FIFTEEN, PUZZLES, Puzzle, spell
from rig import Rig, Server, heading, megabytes, ms, row


@dataclass(frozen=True)
class Load:
    server: Server
    requests: Path
    connections: int = 64

    def run(self) -> tuple[float, float]:
        """Requests a second, and the 99th percentile in seconds."""
        script = Path(__file__).with_name("requests.lua")
        options = ["-t2", f"-c{self.connections}", "-d2", "--timeout=20", f"-s{script}"]
        report = subprocess.check_output(
            ["wrk", *options, self.server.url("/"), "--", self.requests], text=True
        )
        rate, percentile, errors = map(float, re.findall(r"result (.*)", report)[0].split())
        if errors:
            raise RuntimeError(report)
        return rate, percentile


def singles(rig: Rig) -> None:
    with rig.serve() as server, rig.serve(log=True) as logging, nginx(rig) as peer:
        get = operations(rig, server, EIGHT)["GET"]
        for connections in (64, 1000):
            compare(
                f"GET /eight, {connections} connections",
                {
                    "nginx": Load(peer, get, connections),
                    "tilepath": Load(server, get, connections),
                },
                repeats=11,
            )
        compare("The access log", {"off": Load(server, get), "on": Load(logging, get)})
        for puzzle in PUZZLES:
            loads = operations(rig, server, puzzle)
            compare(puzzle.name, {name: Load(server, file) for name, file in loads.items()})


def operations(rig: Rig, server: Server, puzzle: Puzzle) -> dict[str, Path]:
    """For each operation a file of requests: method, target and body, with tabs between."""
    path = f"/{puzzle.name}"
    draw = puzzle.draw_solvable if puzzle is FIFTEEN else puzzle.draw
    boards = [spell(board) for board in draw(500 if puzzle is FIFTEEN else 10_000)]
    goal = spell(puzzle.draw_solvable(1)[0])
    batch = json.dumps({"boards": boards}).encode()
    server.ask(f"{path}/batch?goal={goal}", batch)  # Builds its tables.
    answers = json.loads(server.ask(f"{path}/batch", batch))["results"]
    requests = {
        "GET": [f"GET\t{path}?board={board}\t" for board in boards],
        "GET, another goal": [f"GET\t{path}?board={board}&goal={goal}\t" for board in boards],
        "POST": [f"POST\t{path}\t{json.dumps({'board': board})}" for board in boards],
        "random": [f"GET\t{path}/random\t"],
        "random, 20 steps, seeded": [f"GET\t{path}/random?steps=20&seed={s}\t" for s in boards],
        "verify": [
            f"POST\t{path}/verify\t{json.dumps({'board': board, 'moves': answer['moves']})}"
            for board, answer in zip(boards, answers, strict=True)
            if answer["solvable"]
        ],
    }
    return {
        name: rig.write(f"{puzzle.name} {name}", "\n".join(lines))
        for name, lines in requests.items()
    }


def compare(title: str, loads: dict[str, Load], repeats: int = 3) -> None:
    """Each beside the first, by the median of the ratios within a round."""
    heading(title, "load", "a second", "ratio", "p99", "ratio", "peak memory")
    for load in loads.values():
        load.server.reset_peak()
    rounds = [[load.run() for load in loads.values()] for _ in range(repeats)]
    for at, (name, load) in enumerate(loads.items()):
        rate, late = (statistics.median(runs[at][k] for runs in rounds) for k in (0, 1))
        ratios = [statistics.median(runs[at][k] / runs[0][k] for runs in rounds) for k in (0, 1)]
        peak = "" if name == "nginx" else f"{megabytes(load.server.pid):.1f} MB"
        row(name, f"{rate:,.0f}", f"{ratios[0]:.2f}x", ms(late), f"{ratios[1]:.2f}x", peak)


@contextmanager
def nginx(rig: Rig) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    configuration = rig.write(
        "nginx.conf",
        f"""daemon off; pid nginx.pid; worker_processes {len(os.sched_getaffinity(0))};
        events {{ worker_connections 4096; }}
        http {{
          access_log off; keepalive_requests 1000000000; default_type application/json;
          server {{
            listen 127.0.0.1:{port} reuseport backlog=4096;
            return 200 '{{"solvable":true,"steps":2,"moves":"rd","tiles":[5,6]}}';
          }}
        }}""",
    )
    with subprocess.Popen(["nginx", "-p", rig.scratch, "-c", configuration]) as process:
        try:
            time.sleep(0.5)
            yield Server(process.pid, port)
        finally:
            process.terminate()
