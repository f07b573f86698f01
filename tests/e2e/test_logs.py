"""The access log."""

import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from client import PATIENCE, request
from product import wait_until


def final_access_lines(server):
    server.process.terminate()
    server.process.wait(PATIENCE)
    return [line for line in server.log() if "message" not in line]


def test_each_request_gets_one_json_line(serve):
    server = serve("--threads", 1, env={"TZ": "JST-9"})
    exchanges = [
        ("GET", "/puzzles", None, {}),
        ("GET", "/nine", None, {}),
        ("POST", "/eight/batch", ["123405786"] * 10_000, {}),
        ("POST", "/eight", None, {"Content-Length": 10**9}),
    ]
    responses = [server.send(request(*exchange)) for exchange in exchanges]
    lines = final_access_lines(server)
    for line, (method, path, _, _), response in zip(lines, exchanges, responses, strict=True):
        assert abs(datetime.fromisoformat(line.pop("time")) - datetime.now(UTC)) < timedelta(
            hours=1
        )
        assert line.pop("ms") >= 0
        head_size = line.pop("bytes") - len(response.body)
        assert 0 < head_size < 1000
        assert line == {
            "level": "info",
            "client": "127.0.0.1",
            "method": method,
            "path": path,
            "status": response.status,
        }


def test_a_line_appears_while_the_server_runs(server):
    server.get("/logged-at-once")
    wait_until(lambda: "/logged-at-once" in server.log_file.read_text())


@pytest.mark.parametrize(("level", "count"), [("debug", 1), ("warn", 0), ("off", 0)])
def test_log_level(serve, level, count):
    server = serve("--log-level", level)
    server.get("/puzzles")
    assert len(final_access_lines(server)) == count


HOSTILE_REQUESTS = [
    request("GET", '/a%0d%0a{"status":200}%1b[2J%ff%00', None, {"X-Forwarded-For": "10.0.0.1"}),
    b'GET /"\\\x1b[2J\xff\xc2\x9b HTTP/1.1\r\nHost: localhost\r\n\r\n',
    b'"\x1b[2J\xff / HTTP/1.1\r\nHost: localhost\r\n\r\n',
]


def test_hostile_text_cannot_forge_a_line(serve):
    server = serve("--threads", 1)
    expected = [("127.0.0.1", server.send(data).status) for data in HOSTILE_REQUESTS]
    assert [(line["client"], line["status"]) for line in final_access_lines(server)] == expected


def test_a_terminal_gets_readable_text_that_clients_cannot_control(serve, terminal):
    device, read_screen = terminal
    server = serve("--threads", 1, stdout=device)
    for data in [*HOSTILE_REQUESTS, request("GET", "/puzzles")]:
        server.send(data)
    wait_until(lambda: '"GET /puzzles" 200' in read_screen())
    assert "\x1b[2J" not in read_screen()
    assert "\x9b" not in read_screen()
    assert "\n{" not in read_screen()


def test_a_blocked_pipe_costs_log_lines_but_blocks_neither_requests_nor_exit(serve):
    server = serve(stdout=subprocess.PIPE)
    connection = server.connect()
    batch = [request("HEAD", "/" + "a" * 200)] * 200

    def log_overflows():
        connection.send(*batch)
        assert {connection.receive().status for _ in batch} == {404}
        return server.metric("tilepath_log_lines_dropped_total") > 0

    with server.process.stdout:
        wait_until(log_overflows)
        connection.close()
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def test_a_closed_pipe_does_not_end_the_server(serve):
    server = serve(stdout=subprocess.PIPE)
    server.process.stdout.close()
    assert server.get("/puzzles").status == 200
    wait_until(server.is_resting)
    assert server.is_healthy()
