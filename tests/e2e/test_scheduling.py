"""Threads, and how clients share them. These tests look at order and outcome, never at time."""

import os
import resource
import shutil
import signal
import socket
import subprocess
import tempfile

import pytest
from client import MIB, PATIENCE, SANITIZED, request
from oracle import FIFTEEN, board_file, shape, spell
from product import BINARY, ENVIRONMENT, NEVER, memory, wait_until

EASY = "1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12"
MEDIUM = "15 14 1 6 9 11 4 12 0 10 7 3 13 8 5 2"
LONGEST = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1"
# Proving the shortest way to turn a 6x6 half round is far beyond any search.
ENDLESS = spell((0, *range(35, 0, -1)))
ENDLESS_GET = request("GET", "/6x6", board=ENDLESS, effort="exact")
ENDLESS_BATCH = request("POST", "/6x6/batch", f"{ENDLESS}\n" * 1000, effort="exact")
REQUESTS = "tilepath_http_requests_total"

unsanitized = pytest.mark.skipif(SANITIZED, reason="sanitizers need threads and address space")


def jobs(server):
    return server.metric("tilepath_jobs_(?:queued|running)")


def start_work(server, *requests):
    """Returns the requests' connections once the server is at work on them all."""
    wait_until(lambda: jobs(server) == 0)
    connections = [server.connect().send(data) for data in requests]
    wait_until(lambda: jobs(server) == len(requests))
    return connections


@pytest.mark.parametrize(
    ("data", "clients"), [(ENDLESS_GET, 200), (ENDLESS_BATCH, 16)], ids=["boards", "batches"]
)
def test_short_work_overtakes_long(server, data, clients):
    assert server.get("/fifteen", board=MEDIUM).json()["steps"] == 52
    long = start_work(server, *[data] * (clients // 4 if SANITIZED else clients))
    assert server.metric("tilepath_jobs_queued") > 0
    assert server.metric("tilepath_jobs_running") <= 8
    assert server.get("/fifteen", board=EASY).json()["moves"] == "rd"
    assert server.post("/fifteen/batch", f"{EASY}\n" * 9).lines() == ["rd"] * 9
    assert server.post("/eight/batch", "123405786\n" * 2000).lines() == ["rd"] * 2000
    assert not any(connection.has_news() for connection in long)


def test_a_batch_gets_all_its_answers_however_long_they_take_together(serve, rng):
    server = serve("--search-timeout", 5 if SANITIZED else 0.1, "--threads", 1)
    wait_until(lambda: server.get("/fifteen", board=MEDIUM).status == 200)
    walks = [FIFTEEN.walk(FIFTEEN.goal, 60, rng) for _ in range(100)]
    boards = [FIFTEEN.play(FIFTEEN.goal, walk)[0] for walk in walks]
    rounds = 3 if SANITIZED else 300
    lines = server.post("/fifteen/batch", board_file(boards) * rounds).lines()
    assert lines == lines[:100] * rounds
    assert {FIFTEEN.play(*each)[0] for each in zip(boards, lines, strict=False)} == {FIFTEEN.goal}


def test_work_stops_when_its_client_leaves_and_that_is_no_overload(serve):
    server = serve("--search-timeout", NEVER)
    start_work(server, ENDLESS_GET, ENDLESS_BATCH)
    server.close_connections()
    wait_until(lambda: server.metric(REQUESTS, status=499) == 2)
    wait_until(lambda: jobs(server) == 0)
    wait_until(lambda: server.metric("tilepath_search_memory_bytes") == 0)
    assert server.metric(REQUESTS, status=503) == 0
    wait_until(lambda: [line.get("code") for line in server.log()].count("client_left") == 2)


@pytest.mark.parametrize("version", ["HTTP/1.1", "HTTP/1.0"])
def test_work_stops_when_its_client_leaves_in_the_middle_of_the_answer(server, version):
    boards = f"{spell(shape('6x6').goal)}\n{ENDLESS}\n"
    data = request("POST", "/6x6/batch", boards, version=version, effort="exact", format="steps")
    (connection,) = start_work(server, data)
    assert connection.reader.read1().startswith(b"HTTP/1.1 200")
    assert not connection.has_news(wait=3 if SANITIZED else 0.6)
    connection.close()
    wait_until(lambda: jobs(server) == 0)


@pytest.mark.parametrize("version", ["HTTP/1.1", "HTTP/1.0"])
def test_a_client_that_closes_only_its_sending_half_gets_its_answer(serve, version):
    connection = serve("--search-timeout", 0.2).connect()
    connection.send(ENDLESS_GET.replace(b"HTTP/1.1", version.encode()))
    connection.socket.shutdown(socket.SHUT_WR)
    assert connection.receive().expect_problem(422, "search_timeout")["lower_bound"] > 0


def test_jobs_are_bounded_in_number(serve):
    server = serve("--search-timeout", NEVER, "--threads", 1)
    connections = [server.connect().send(ENDLESS_GET) for _ in range(1030)]
    refused = wait_until(lambda: [each for each in connections if each.has_news()])
    refused[0].receive().expect_problem(503, "busy")
    wait_until(lambda: server.get("/eight", board="123405786").status == 200)
    server.assert_peak_memory_below(512 * MIB)


def test_shutdown_stops_searches(serve):
    server = serve("--search-timeout", NEVER, "--shutdown-timeout", NEVER)
    searches = start_work(server, ENDLESS_GET, ENDLESS_BATCH)
    server.process.send_signal(signal.SIGTERM)
    for connection in searches:
        connection.receive().expect_problem(503, "busy", "stopping")
    server.close_connections()
    assert server.process.wait(PATIENCE) == 0


@unsanitized
def test_threads_follow_the_affinity_and_all_start_at_boot(serve, rng):
    server = serve(under=["taskset", "-c", str(min(os.sched_getaffinity(0)))])
    assert server.threads() == 3
    assert server.get("/5x5", board=spell(shape("5x5").solvable(rng)), effort="fast").status == 200
    assert server.post("/eight/batch", "123405786\n" * 2000).status == 200
    assert server.threads() == 3
    assert serve("--threads", 4).threads() == 9


@unsanitized
def test_all_works_in_512_mib_of_address_space(serve):
    server = serve("--threads", 8, under=["prlimit", f"--as={512 * MIB}"])
    assert server.get("/fifteen", board=LONGEST).json()["steps"] == 80
    assert server.post("/eight/batch", "123405786\n" * 2000).lines() == ["rd"] * 2000
    assert server.get("/fifteen/random", steps=40, seed=1).json()["steps"] == 40


@unsanitized
@pytest.mark.parametrize(
    ("board", "steps", "room"),
    [(MEDIUM, 52, MIB), (LONGEST, 80, 16 * MIB)],
    ids=["small tables", "large tables"],
)
def test_a_table_that_memory_was_lacking_for_is_built_by_the_next_request(
    serve, board, steps, room
):
    most = 4096 * MIB
    server = serve(under=["prlimit", f"--as={most}"])
    scarce = memory(server.process, "VmSize") + room
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (scarce, most))
    server.get("/fifteen", board=board).expect_problem(503, "busy", "memory")
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (most, most))
    assert server.get("/fifteen", board=board).json()["steps"] == steps


@unsanitized
@pytest.mark.parametrize("limit", ["--nproc=1", "--nproc=10", "--nproc=100", f"--as={64 * MIB}"])
def test_it_refuses_to_start_without_all_its_threads(limit):
    with tempfile.TemporaryDirectory() as folder:
        # Root has no limit on threads, and another user may not be able to reach the binary.
        os.chmod(folder, 0o755)
        command = ["prlimit", limit, shutil.copy(BINARY, folder), "serve", "--threads=64"]
        result = subprocess.run(
            command,
            env=ENVIRONMENT | {"TILEPATH_PORT": "0"},
            user=65534 if os.getuid() == 0 else None,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "--threads" in line
