"""Checking a player's moves."""

import pytest
from client import FORM, JSON
from oracle import EIGHT, PUZZLES, solutions

BOARD = "123405786"


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ({"board": BOARD, "moves": "udrd"}, JSON),
        ({"board": BOARD, "moves": " U d  R D "}, JSON),
        ({"board": BOARD, "tiles": [2, 2, 5, 6]}, JSON),
        ({"board": BOARD, "moves": "udrd"}, FORM),
        (f"board={BOARD}&moves=u+d+r+d", FORM),
        (f"board={BOARD}&tiles=2,2,5,6", FORM),
    ],
)
def test_ways_to_send_moves(server, body, headers):
    assert server.post("/eight/verify", body, headers).json() == {
        "legal": True,
        "solved": True,
        "steps": 4,
        "optimal_steps": 2,
        "board": list(EIGHT.goal),
    }


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"board": BOARD, "moves": ""}, {"legal": True, "solved": False, "steps": 0}),
        ({"board": "123456780", "tiles": []}, {"solved": True, "optimal_steps": 0}),
        ({"board": BOARD, "moves": "rdl"}, {"legal": True, "solved": False}),
        ({"board": "213456780", "moves": "u"}, {"legal": True, "optimal_steps": None}),
        ({"board": BOARD, "goal": "123045786", "moves": "l"}, {"solved": True, "optimal_steps": 1}),
    ],
)
def test_verdicts(server, body, expected):
    assert server.post("/eight/verify", body).json().items() >= expected.items()


@pytest.mark.parametrize(
    ("play", "index", "board"),
    [
        ({"moves": "r r d"}, 1, "123450786"),
        ({"moves": "rdd"}, 2, "123456780"),
        ({"tiles": [1]}, 0, BOARD),
        ({"tiles": [5, 7]}, 1, "123450786"),
    ],
)
def test_play_stops_before_an_impossible_move(server, play, index, board):
    assert server.post("/eight/verify", {"board": BOARD} | play).json() == {
        "legal": False,
        "solved": False,
        "illegal_at": index,
        "steps": index,
        "optimal_steps": 2,
        "board": [int(tile) for tile in board],
    }


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_random_play_agrees_with_the_oracle(server, puzzle, rng):
    best = solutions(puzzle, depth=10)
    for start in rng.sample(list(best), 25):
        moves = puzzle.walk(start, rng.randrange(200), rng)
        end, tiles = puzzle.play(start, moves)
        for play in [{"moves": moves}, {"tiles": tiles}]:
            assert server.post(f"/{puzzle}/verify", {"board": start} | play).json() == {
                "legal": True,
                "solved": end == puzzle.goal,
                "steps": len(moves),
                "optimal_steps": len(best[start]),
                "board": list(end),
            }


@pytest.mark.parametrize(
    ("play", "code", "mentions"),
    [
        ({"moves": "r?"}, "invalid_moves", ["?"]),
        ({"moves": 5}, "invalid_moves", []),
        ({"tiles": [5.5]}, "invalid_moves", []),
        ({"tiles": [256 + 5]}, "invalid_moves", []),
        ({"tiles": [[5]]}, "invalid_moves", []),
        ({}, "invalid_request", ["moves", "tiles"]),
        ({"moves": "rd", "tiles": [5, 6]}, "invalid_request", ["moves", "tiles"]),
    ],
)
def test_malformed_play_is_refused(server, play, code, mentions):
    server.post("/eight/verify", {"board": BOARD} | play).expect_problem(400, code, *mentions)
