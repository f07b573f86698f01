"""Clients that are slow, silent or deaf lose their connection and hold up nobody else."""

import resource
import time

import pytest
from client import KIB, MIB, PATIENCE, SANITIZED, request
from product import NEVER, wait_until

HEALTH = request("GET", "/healthz")
UPLOAD = request("POST", "/eight/batch", "123405786\n" * 10_000)
# Its answer is 15 MB, more than the kernel will buffer.
LONG_ANSWER = request(
    "POST", "/eight/batch", "867254301\n" * 100_000, {"Accept": "application/json"}
)


def others_connected(server):
    return server.metric("tilepath_open_connections") - 1


@pytest.fixture
def patient_server(serve):
    return serve("--client-timeout", NEVER, "--idle-timeout", NEVER)


@pytest.mark.parametrize("data", [HEALTH[:-2], UPLOAD[:200], UPLOAD[:-1]], ids=len)
def test_a_stalled_request_times_out(serve, data):
    connection = serve("--client-timeout", 0.2).connect().send(data)
    connection.receive().expect_problem(408, "request_timeout", "0.2")
    assert connection.ends()


@pytest.mark.parametrize("start", [b"GET /healthz HTTP/1.1\r\nA: ", UPLOAD[:200]], ids=len)
def test_trickling_does_not_put_off_the_deadline(serve, start):
    connection = serve("--client-timeout", 0.3).connect().send(start)
    wait_until(lambda: connection.send_more(b"1").has_news(wait=0.05))
    connection.receive().expect_problem(408, "request_timeout")


def test_a_steady_upload_may_outlast_the_timeout(serve):
    connection = serve("--client-timeout", 1).connect().send(UPLOAD[: 4 * KIB])
    for at in range(4 * KIB, len(UPLOAD), 4 * KIB):
        time.sleep(0.06)
        connection.send_more(UPLOAD[at : at + 4 * KIB])
    assert connection.receive().lines() == ["rd"] * 10_000


def test_idle_connections_are_closed_in_silence(serve):
    server = serve("--idle-timeout", 0.5, "--client-timeout", NEVER)
    unused, used = server.connect(), server.connect()
    assert used.send(HEALTH).receive().status == 200
    assert used.ends()
    assert unused.ends()


def test_a_client_that_does_not_read_is_dropped(serve):
    server = serve("--client-timeout", 0.5, "--idle-timeout", NEVER)
    assert server.connect().send(LONG_ANSWER).has_news(wait=PATIENCE)
    wait_until(lambda: others_connected(server) == 0)


def test_a_client_may_leave_in_the_middle_of_an_answer(patient_server):
    with patient_server.connect() as connection:
        assert connection.send(LONG_ANSWER).receive_head()[0] == 200
    wait_until(lambda: others_connected(patient_server) == 0)


@pytest.mark.parametrize(
    ("count", "data"),
    [
        (10_000, b""),
        (10_000, HEALTH[:-2] + b"Cookie: " + b"a" * 15 * KIB),
        (200, UPLOAD[:-1]),
        (5 if SANITIZED else 50, LONG_ANSWER),
    ],
    ids=["idle", "mid-header", "mid-upload", "not reading"],
)
def test_a_crowd_of_stuck_clients_holds_up_nobody(patient_server, count, data):
    spare_files = resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100
    for _ in range(min(count, spare_files)):
        patient_server.connect().send(data)
    assert patient_server.get("/eight", board="123405786").json()["moves"] == "rd"
    assert patient_server.post("/eight", "123405786").json()["moves"] == "rd"
    wait_until(patient_server.is_resting)
    patient_server.assert_peak_memory_below(512 * MIB)


def test_running_out_of_file_descriptors_neither_spins_nor_ends_the_server(patient_server):
    served = patient_server.connect()
    assert served.send(HEALTH).receive().status == 200
    resource.prlimit(patient_server.process.pid, resource.RLIMIT_NOFILE, (64, 64))
    for _ in range(100):
        patient_server.connect()
    wait_until(patient_server.is_resting)
    assert served.send(HEALTH).receive().status == 200

    wait_until(lambda: any(line["level"] == "warning" for line in patient_server.log()))

    patient_server.close_connections()
    assert patient_server.is_healthy()
