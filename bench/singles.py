"""Single requests under wrk, beside nginx returning a fixed string."""

import json
import re
import signal
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from boards import EIGHT, FIFTEEN, MAGICBOARD, Puzzle, shape, spell
from report import heading, ms, ratio, row
from rig import CORES, Command, Rig, Server

# A request is a target, and for a POST a space and the body. The fields in <> vary.
RELEASED_REQUESTS = [
    "/<puzzle>?board=<board>",
    "/<puzzle>?board=<board>&goal=<goal>",
    '/<puzzle> {"board":"<board>"}',
    "/<puzzle>/random",
    "/<puzzle>/random?steps=20&seed=<board>",
    '/<puzzle>/verify {"board":"<board>","moves":"<moves>"}',
]
NEWER_REQUESTS = [
    (EIGHT, "/auto?board=<board>"),
    (EIGHT, "/eight?board=<board>&letters=tile"),
    (EIGHT, "/eight?board=<board>&metric=slides"),
    (EIGHT, "/eight?board=<board>&include=states"),
    (EIGHT, "/eight?board=<board>&include=next"),
    (EIGHT, "/eight?board=<board>&include=solutions"),
    (EIGHT, "/eight/random?min_steps=10&max_steps=25&count=200"),
    (EIGHT, '/eight/verify/batch {"games":[{"board":"<board>","moves":"<moves>"}]}'),
    (EIGHT, "/puzzles/eight"),
    (EIGHT, "/5x5/random?steps=30"),
    (shape(2, 3), "/2x3?board=<board>"),
    (shape(3, 4), "/3x4?board=<board>"),
    (shape(5, 5), "/5x5?board=<board>&effort=fast"),
]


class Figures(NamedTuple):
    rate: float  # Requests a second.
    cpu: float  # The server's seconds a request.
    p99: float


@dataclass(frozen=True)
class Load:
    server: Server
    requests: Path
    connections: int = 64
    duration: float = 0.3

    def run(self) -> Figures:
        script = Path(__file__).with_name("requests.lua")
        options = ["-t2", f"-c{self.connections}", "-d60", "--timeout=20", f"-s{script}"]
        command: Command = ["wrk", *options, self.server.url("/"), "--", self.requests]
        before = self.server.cpu()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
            assert wrk.stdout
            for _ in range(2):
                wrk.stdout.readline()  # A thread is ready.
            time.sleep(self.duration)  # wrk's own clock counts only whole seconds.
            wrk.send_signal(signal.SIGINT)
            report = wrk.stdout.read()
        count, rate, p99, errors = map(float, re.findall(r"result (.*)", report)[0].split())
        if errors or not count:
            raise RuntimeError(report)
        return Figures(rate, (self.server.cpu() - before) / count, p99)


def singles(rig: Rig) -> None:
    def compare(name: str, loads: list[Load], rounds: int = 3) -> None:
        """The first load beside the second, by the median of the ratios within a round."""
        if not rig.wants(name):
            return
        runs = [[load.run() for load in loads] for _ in range(rig.sample(rounds))]
        rate, cpu, p99 = (statistics.median(run[0][k] for run in runs) for k in range(3))
        ratios = [statistics.median(run[0][k] / run[-1][k] for run in runs) for k in range(3)]
        cells = (ratio(each, 1) if loads[1:] else "" for each in ratios)
        row(name, f"{rate:,.0f}", f"{cpu * 1e6:,.1f} µs", ms(p99), *cells)

    columns = ("a second", "CPU each", "p99", "rate ratio", "CPU ratio", "p99 ratio")
    with rig.serve_each() as servers, rig.serve(log=True) as logging, nginx(rig) as peer:
        server = servers[0]
        get = requests(rig, servers, EIGHT, RELEASED_REQUESTS[0])
        heading("GET /eight", "load", *columns)
        for connections in 64, 1000:
            loads = [Load(each, get, connections, 1) for each in (server, peer)]
            compare(f"{connections} connections, beside nginx", loads, rounds=7)
        compare("the access log on, beside off", [Load(logging, get), Load(server, get)])

        heading("Each operation, beside the released binary", "request", *columns)
        named = [(p, each) for p in (MAGICBOARD, EIGHT, FIFTEEN) for each in RELEASED_REQUESTS]
        for table, compared in (named, servers), (NEWER_REQUESTS, [server]):
            for puzzle, template in table:
                if rig.wants(name := template.replace("<puzzle>", puzzle.name)):
                    file = requests(rig, compared, puzzle, template)
                    # Searches still under way at the end would count as CPU time without answers.
                    connections, duration = (64, 0.3) if len(puzzle.goal) <= 9 else (8, 1.0)
                    compare(name, [Load(each, file, connections, duration) for each in compared])


def requests(rig: Rig, servers: list[Server], puzzle: Puzzle, template: str) -> Path:
    """A file for requests.lua. The servers have built the tables that it needs."""
    boards = puzzle.draw_solvable(2000 if len(puzzle.goal) <= 9 else 200)
    template = template.replace("<puzzle>", puzzle.name)
    template = template.replace("<goal>", spell(puzzle.draw_solvable(1)[0]))
    lines = [template.replace("<board>", spell(board)) for board in boards]
    if "<moves>" in template:
        batch = servers[0].ask(f"/{puzzle.name}/batch", json.dumps({"boards": boards}).encode())
        answers = zip(lines, json.loads(batch)["results"], strict=True)
        lines = [line.replace("<moves>", answer["moves"]) for line, answer in answers]
    for server in servers:
        for line in lines[:20]:
            target, _, body = line.partition(" ")
            server.ask(target, body.encode() or None)
    return rig.write(re.sub(r"\W", "-", template), "\n".join(lines))


@contextmanager
def nginx(rig: Rig) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    configuration = rig.write(
        "nginx.conf",
        f"""daemon off; pid nginx.pid; worker_processes {CORES};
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
            yield Server(Path("nginx"), process.pid, port)
        finally:
            process.terminate()
