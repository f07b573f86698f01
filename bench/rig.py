"""Starts the programs and times them."""

import http.client
import math
import os
import re
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
CORES = len(os.sched_getaffinity(0))


class Cost(NamedTuple):
    """In seconds."""

    time: float
    cpu: float


class Refused(Exception):
    """Any answer but a 200."""


@dataclass(frozen=True)
class Server:
    binary: Path
    pid: int
    port: int

    def url(self, target: str) -> str:
        return f"http://127.0.0.1:{self.port}{target}"

    def ask(self, target: str, body: bytes | None = None) -> bytes:
        """On a new connection."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET" if body is None else "POST", target, body)
            response = connection.getresponse()
            if response.status != 200:
                raise Refused(f"{target}: {response.read()!r}")
            return response.read()

    def cpu(self) -> float:
        """Seconds so far, with its worker processes, from Linux's clock for each process."""
        workers = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return sum(time.clock_gettime(~pid << 3 | 2) for pid in [self.pid, *map(int, workers)])

    def cost(self, work: Callable[[], object]) -> Cost:
        before = self.cpu()
        return Cost(seconds(work), self.cpu() - before)

    def megabytes(self, field: str = "VmHWM") -> float:
        """VmHWM is the peak of resident memory, and VmRSS its present size."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6

    def reset_peak(self) -> None:
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")


@dataclass(frozen=True)
class Rig:
    scratch: Path
    binary: Path
    released: Path | None
    data: Path | None
    aoj0121: Path | None
    hdu1043: Path | None
    scale: float
    only: str
    soak_minutes: float

    @property
    def binaries(self) -> list[Path]:
        return [self.binary, self.released] if self.released else [self.binary]

    def sample(self, size: int) -> int:
        return math.ceil(size * self.scale)

    def wants(self, row: str) -> bool:
        return re.search(self.only, row) is not None

    @contextmanager
    def serve(
        self, *options: str, binary: Path | None = None, log: bool = False
    ) -> Iterator[Server]:
        binary = binary or self.binary
        level = f"--log-level={'info' if log else 'off'}"
        command: Command = [binary, "serve", "--port=0", level, *options]
        with (
            (self.scratch / "access.log").open("w") as output,
            subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE) as process,
        ):
            try:
                assert process.stderr
                yield Server(binary, process.pid, int(process.stderr.readline().rsplit(b":")[-1]))
            finally:
                process.terminate()
        if process.returncode != 0:
            raise RuntimeError(f"{binary} ended with status {process.returncode}")

    @contextmanager
    def serve_each(self, *options: str, log: bool = False) -> Iterator[list[Server]]:
        """The binary's server, and then the released one's, if there is one."""
        with ExitStack() as stack:
            yield [
                stack.enter_context(self.serve(*options, binary=binary, log=log))
                for binary in self.binaries
            ]

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(command: Command, source: Path) -> Cost:
    """From start to exit, with the answers thrown away."""

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = cpu()
    with source.open() as stdin, open(os.devnull, "w") as stdout:
        took = seconds(lambda: subprocess.run(command, stdin=stdin, stdout=stdout, check=True))
    return Cost(took, cpu() - before)


def summarise(rounds: list[list[Cost]], average: Callable[[Iterable[float]], float]) -> list[Cost]:
    """Each round has a cost for each program. Gives each program's average."""
    programs = zip(*rounds, strict=True)
    return [Cost(*map(average, zip(*costs, strict=True))) for costs in programs]


def take_turns(rounds: int, timers: Sequence[Callable[[], Cost]]) -> list[list[Cost]]:
    """So that a noisy moment falls on all alike."""
    return [[timer() for timer in timers] for _ in range(rounds)]


def medians(rounds: list[list[Cost]]) -> list[Cost]:
    return summarise(rounds, statistics.median)
