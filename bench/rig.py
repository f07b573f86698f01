"""Starts the programs, times them and prints the figures."""

import http.client
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def url(self, target: str) -> str:
        return f"http://127.0.0.1:{self.port}{target}"

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def ask(self, target: str, body: bytes | None = None) -> bytes:
        """On a new connection. Anything but a 200 is an error."""
        connection = self.connect()
        connection.request("GET" if body is None else "POST", target, body)
        response = connection.getresponse()
        answer = response.read()
        connection.close()
        if response.status != 200:
            raise RuntimeError(f"{target}: {answer!r}")
        return answer

    def reset_peak(self) -> None:
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")


@dataclass(frozen=True)
class Rig:
    binary: Path
    scratch: Path
    baselines: dict[str, Path]
    korf: Path | None
    hardest: Path | None

    @contextmanager
    def serve(self, *options: str, log: bool = False) -> Iterator[Server]:
        command: Command = [self.binary, "serve", "--port=0", *options]
        with (
            (self.scratch / "access.log").open("w") as output,
            subprocess.Popen(
                [*command, f"--log-level={'info' if log else 'off'}"],
                stdout=output,
                stderr=subprocess.PIPE,
            ) as process,
        ):
            try:
                assert process.stderr
                yield Server(process.pid, int(process.stderr.readline().rsplit(b":")[-1]))
            finally:
                process.terminate()

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text)
        return self.scratch / name


def megabytes(pid: int, field: str = "VmHWM") -> float:
    """VmHWM is the peak of resident memory, and VmRSS its present size."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(command: Command, source: Path) -> float:
    """Seconds from start to exit, with the answers thrown away."""
    with source.open() as stdin, open(os.devnull, "w") as stdout:
        return seconds(lambda: subprocess.run(command, stdin=stdin, stdout=stdout, check=True))


def side_by_side(rounds: int, timers: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Medians, taken in turns so that a noisy moment falls on all alike."""
    samples = [{key: timer() for key, timer in timers.items()} for _ in range(rounds)]
    return {key: statistics.median(sample[key] for sample in samples) for key in timers}


def ms(duration: float) -> str:
    return f"{duration * 1000:,.{2 if duration < 0.01 else 1 if duration < 0.1 else 0}f} ms"


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(first: str, *cells: str) -> None:
    print(f"| {first:<46} |", *(f"{cell:>12} |" for cell in cells), flush=True)
