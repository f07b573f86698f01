"""Whatever clients send, the server keeps within its memory."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from client import JSON, MIB, SANITIZED, request
from oracle import EIGHT, spell
from product import NEVER, memory, wait_until

LIMIT = 512 * MIB


def test_boot_takes_little(serve):
    server = serve()
    assert server.is_healthy()
    server.assert_peak_memory_below(16 * MIB)


def test_goals_do_not_add_up(serve, rng):
    server = serve()
    for _ in range(500):
        goal = spell(EIGHT.shuffled(rng))
        assert server.get("/eight", board=goal, goal=goal).json()["steps"] == 0
    server.assert_peak_memory_below(64 * MIB)


@pytest.mark.parametrize(
    ("path", "size", "clients"), [("/eight/batch", 32 * MIB, 24), ("/eight", MIB, 700)]
)
def test_uploads_beyond_the_servers_room_are_told_to_come_back(serve, path, size, clients):
    server = serve("--client-timeout", NEVER)
    data = request("POST", path, "[]".ljust(size), JSON)
    unfinished = data[:-1]
    connections = [server.connect().send(unfinished) for _ in range(clients)]
    refused = wait_until(lambda: [each for each in connections if each.has_news()])
    refused[0].receive().expect_problem(503, "busy")
    assert server.get("/eight", board="123405786").json()["moves"] == "rd"
    server.assert_peak_memory_below(LIMIT)

    server.close_connections()
    wait_until(lambda: server.send(data).status != 503)


@pytest.mark.skipif(SANITIZED, reason="checks only the size of memory")
def test_memory_from_many_small_uploads_is_given_back(serve):
    server = serve("--client-timeout", NEVER)
    data = request("POST", "/eight", "123405786".ljust(20_000))
    connections = [server.connect().send(data[:-1]) for _ in range(3000)]
    wait_until(lambda: memory(server.process, "VmRSS") > 64 * MIB)
    for connection in connections:
        assert connection.send_more(data[-1:]).receive().status == 200
    wait_until(lambda: memory(server.process, "VmRSS") < 64 * MIB)


@pytest.mark.skipif(SANITIZED, reason="checks only the size of memory")
@pytest.mark.parametrize(
    ("start", "item", "count", "end", "status"),
    [
        ("[", '"867254301",', 999_999, '""]', 200),
        ("[", '"",', 999_999, '""]', 200),
        ("[[", "0,", 15 * MIB, "0]]", 200),
        ('["', "1", 31 * MIB, '"]', 413),
    ],
    ids=["long answers", "long errors", "one huge array", "one huge string"],
)
def test_the_largest_batches_at_once(serve, start, item, count, end, status):
    server = serve()
    data = request("POST", "/eight/batch", start + item * count + end, JSON)

    def post(connection):
        answered, headers = connection.send(data).receive_head()
        for _ in connection.body_pieces(headers):
            pass
        return answered

    with ThreadPoolExecutor(6) as clients:
        statuses = set(clients.map(post, [server.connect() for _ in range(6)]))
    assert statuses - {503} == {status}
    server.assert_peak_memory_below(LIMIT)
