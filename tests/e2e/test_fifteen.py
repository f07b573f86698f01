"""The 4x4, whose answers are searched for rather than looked up."""

import json
import signal
import socket

import pytest
from client import ACCEPT_JSON, MIB, request
from oracle import FIFTEEN, board_file, solutions, spell
from product import NEVER, Server, run, wait_until

EASY = "1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12"
UNSOLVABLE = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"
MEDIUM = "15 14 1 6 9 11 4 12 0 10 7 3 13 8 5 2"
MEDIUM_MOVES = "rrrulddluuuldrurdddrullulurrrddldluurddlulurruldrdrd"
# One of the seventeen boards that take 80 moves. Its search lasts about a second.
HARD = "0 15 9 13 11 12 10 14 3 7 6 2 4 8 5 1"
HARD_REQUEST = request("GET", "/fifteen", board=HARD)
ENDLESS_REQUEST = request("POST", "/fifteen/batch", f"{HARD}\n" * 1000)


def start_searches(server, *requests):
    """Returns the requests' connections once the server is at work on them."""
    server.get("/fifteen", board=MEDIUM)  # Or building the tables would pass for searching.
    before = server.cpu_seconds()
    connections = [server.connect().send(data) for data in requests]
    wait_until(lambda: server.cpu_seconds() > before + 0.2)
    return connections


def test_known_answers_through_each_interface(server):
    boards, expected = [EASY, UNSOLVABLE, MEDIUM], ["rd", "unsolvable", MEDIUM_MOVES]
    answers = [server.get("/fifteen", board=board).json() for board in boards]
    assert [answer.get("moves", "unsolvable") for answer in answers] == expected
    assert server.post("/fifteen/batch", boards).json() == {"results": answers}
    assert server.post("/fifteen/batch", "\n".join(boards)).lines() == expected
    assert run("solve", "fifteen", stdin="\n".join(boards)).stdout.splitlines() == expected


def test_korfs_first_boards_have_their_published_lengths(server):
    lengths = {
        "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3": 57,
        "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6": 55,
        "14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15": 59,
        "5 12 10 7 15 11 14 0 8 2 1 13 3 4 9 6": 56,
    }
    goal = tuple(range(16))
    lines = server.post("/fifteen/batch", "\n".join(lengths), goal=spell(goal)).lines()
    for board, moves in zip(lengths, lines, strict=True):
        assert len(moves) == lengths[board]
        assert FIFTEEN.play(tuple(map(int, board.split())), moves)[0] == goal


@pytest.mark.parametrize("blank", range(16))
def test_shallow_boards_agree_with_the_oracle_for_any_goal(server, blank, rng):
    goal = FIFTEEN.shuffled(rng, blank)
    best = solutions(FIFTEEN, goal, depth=11)
    boards = rng.sample(list(best), 100)
    lines = server.post("/fifteen/batch", board_file(boards), goal=spell(goal)).lines()
    assert lines == [best[board] for board in boards]
    server.assert_peak_memory_below(512 * MIB)


def test_an_unsolvable_board_needs_neither_time_nor_tables(serve):
    server = serve("--search-timeout", 0.001)
    assert server.get("/fifteen", board=UNSOLVABLE).json()["solvable"] is False
    server.assert_peak_memory_below(16 * MIB)


class TestRunningOutOfTime:
    @pytest.fixture(scope="class")
    @classmethod
    def hasty_server(cls):
        with Server("--search-timeout", 0.1) as server:
            wait_until(lambda: server.get("/fifteen", board=EASY).status == 200)
            yield server

    @pytest.mark.parametrize(
        "data",
        [
            HARD_REQUEST,
            request("POST", "/fifteen/verify", {"board": HARD, "moves": ""}),
            request("POST", "/fifteen/batch", f"{EASY}\n{HARD}\n"),
        ],
    )
    def test_gives_a_proven_bound(self, hasty_server, data):
        problem = hasty_server.send(data).expect_problem(422, "search_timeout")
        assert 50 <= problem["lower_bound"] <= 80

    @pytest.mark.parametrize("join", [list, "\n".join], ids=["json", "text"])
    def test_is_told_board_by_board_in_json(self, hasty_server, join):
        # Were the time limit for each board, and not for the request, this would be a hang.
        boards = join([EASY, *[HARD] * 1000, UNSOLVABLE])
        response = hasty_server.post("/fifteen/batch", boards, ACCEPT_JSON)
        easy, *hard, unsolvable = response.json()["results"]
        assert easy["moves"] == "rd"
        assert {result["error"]["code"] for result in hard} == {"search_timeout"}
        assert all(result["error"]["lower_bound"] <= 80 for result in hard)
        assert unsolvable["solvable"] is False


@pytest.mark.parametrize("requests", [[HARD_REQUEST] * 8, [ENDLESS_REQUEST]], ids=["GET", "batch"])
def test_searches_stop_when_their_clients_leave(server, requests):
    start_searches(server, *requests)
    server.close_connections()
    before = server.cpu_seconds()
    wait_until(server.is_resting)
    assert server.cpu_seconds() - before < 1


def test_easy_work_does_not_wait_behind_hard_searches(server):
    hard = start_searches(server, *[ENDLESS_REQUEST] * 12)
    assert server.is_healthy()
    assert server.get("/eight", board="123405786").json()["moves"] == "rd"
    assert server.get("/fifteen", board=EASY).json()["moves"] == "rd"
    assert not any(connection.has_news() for connection in hard)


def test_a_client_that_closes_only_its_sending_half_gets_its_answer(serve):
    connection = serve("--search-timeout", NEVER).connect()
    connection.send(request("GET", "/fifteen", board=MEDIUM))
    connection.socket.shutdown(socket.SHUT_WR)
    assert connection.receive().json()["moves"] == MEDIUM_MOVES


def test_searches_are_bounded_in_number(server):
    def is_refused(connection):
        return connection.has_news(wait=0.001)

    attempts = (server.connect().send(HARD_REQUEST) for _ in range(500))
    next(filter(is_refused, attempts), None)
    refused = wait_until(lambda: next(filter(is_refused, server.connections), None))
    refused.receive().expect_problem(503, "busy")
    assert server.get("/eight", board="123405786").json()["moves"] == "rd"

    server.close_connections()
    wait_until(server.is_resting)
    assert server.get("/fifteen", board=MEDIUM).json()["moves"] == MEDIUM_MOVES


def test_shutdown_stops_searches(serve):
    server = serve("--search-timeout", NEVER, "--shutdown-timeout", NEVER)
    searches = start_searches(server, *[ENDLESS_REQUEST] * 3)
    server.process.send_signal(signal.SIGTERM)
    for connection in searches:
        connection.receive().expect_problem(503, "busy")
    server.close_connections()
    wait_until(lambda: server.process.poll() == 0)


def test_the_command_shows_progress_on_a_terminal(launch, terminal):
    device, read_screen = terminal
    command = launch("solve", "fifteen", "--json", stderr=device)
    command.stdin.write(f"{MEDIUM}\n" + f"{HARD}\n" * 100)
    command.stdin.flush()
    assert json.loads(command.stdout.readline())["moves"] == MEDIUM_MOVES
    wait_until(lambda: "moves" in read_screen())
