"""How long a small request waits, and how memory fares, while other clients do their worst."""

import random
import resource
import socket
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial

from boards import EIGHT, FIFTEEN, spell
from rig import Rig, Server, heading, megabytes, ms, row, seconds
from search import warm_up
from singles import Load, operations

HARD_BOARD = "0,12,9,13,15,11,10,14,3,7,2,5,4,8,6,1"
SMALL_REQUESTS = ("/eight?board=23415x768", "/healthz")
EASY_SEARCH = "/fifteen?board=1,2,3,4,5,6,7,8,9,10,0,11,13,14,15,12"

Nuisance = Callable[[Server], AbstractContextManager[None]]


@contextmanager
def holding(count: int, sent: bytes, server: Server) -> Iterator[None]:
    """Clients that send this and then neither send nor read."""
    with ExitStack() as stack:
        for _ in range(count):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            with suppress(ConnectionError):
                client.sendall(sent)
        yield


@contextmanager
def repeating(clients: int, target: str, body: bytes | None, server: Server) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            with suppress(RuntimeError):  # Some are refused as busy, or run out of time.
                server.ask(target, body)

    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(repeat) for _ in range(clients)]
        try:
            yield
        finally:
            done.set()
        for client in running:
            client.result()


def nuisances() -> dict[str, Nuisance]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    text = EIGHT.file(EIGHT.draw(10_000)).encode() * 100
    arrays = f'{{"boards":{EIGHT.draw(10_000) * 100}}}'.encode()
    post = f"POST /eight/batch HTTP/1.1\r\nContent-Length: {len(text)}\r\n\r\n".encode() + text
    return {
        "10,000 idle": partial(holding, 10_000, b""),
        "10,000 stopped mid-header": partial(holding, 10_000, post[:35]),
        "200 stalled mid-upload": partial(holding, 200, post[:2_000_000]),
        "50 that never read a large answer": partial(holding, 50, post),
        "8 sending the largest batches": partial(repeating, 8, "/eight/batch", arrays),
        "4 searching 80-move boards": partial(repeating, 4, f"/fifteen?board={HARD_BOARD}", None),
    }


def stress(rig: Rig) -> None:
    heading("A new small request, beside", "clients", "median", "worst", "easy 4x4", "peak memory")
    for name, nuisance in nuisances().items():
        with rig.serve() as server:
            server.ask(EASY_SEARCH)
            with nuisance(server):
                waits, searches = [], []
                for _ in range(100):
                    time.sleep(0.02)
                    waits += [seconds(partial(server.ask, target)) for target in SMALL_REQUESTS]
                    searches.append(seconds(partial(server.ask, EASY_SEARCH)))
            peak = f"{megabytes(server.pid):.0f} MB"
            row(name, ms(statistics.median(waits)), ms(max(waits)), ms(max(searches)), peak)


def soak(rig: Rig) -> None:
    """Ten minutes of every operation and two nuisances at a time, with all tables built."""
    heading("Mixed load", "minutes", "at rest", "peak memory")
    with rig.serve(log=True) as server:
        for blank in range(16):
            warm_up(server, blank)
        loads = [*operations(rig, server, EIGHT).values()]
        unknown = f"/fifteen/random?goal={spell(FIFTEEN.draw(1)[0])}&steps=99"
        others = [*nuisances().values()][1:] + [partial(repeating, 2, unknown, None)]
        for minute in range(1, 11):
            end = time.monotonic() + 60
            while time.monotonic() < end:
                first, second = random.sample(others, 2)
                with first(server), second(server):
                    Load(server, random.choice(loads)).run()
            time.sleep(1)
            figures = (f"{megabytes(server.pid, field):.0f} MB" for field in ("VmRSS", "VmHWM"))
            row(str(minute), *figures)
