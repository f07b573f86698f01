"""Solving one board."""

from urllib.parse import urlencode

import pytest
from client import FORM, JSON
from oracle import EIGHT, PUZZLES, SMALL_PUZZLES, solutions, spell

TWO_STEPS = {"solvable": True, "steps": 2, "moves": "rd", "tiles": [5, 6]}


@pytest.mark.parametrize(
    ("puzzle", "query", "expected"),
    [
        ("eight", "board=123405786", TWO_STEPS),
        ("eight", "board=123405786&_=1700000000&_nonce=a", TWO_STEPS),
        ("eight", "board=23415x768", {"steps": 19, "moves": "dlurullddrurdllurdr"}),
        ("eight", "board=867254301", {"steps": 31}),
        ("eight", "board=647850321", {"steps": 31}),
        ("eight", "board=103725846", {"solvable": True}),
        ("eight", "board=134802765", {"solvable": False}),
        ("eight", "board=134802756", {"steps": 16}),
        ("eight", "board=++2++3++4++1++5++x++7++6%20%208", {"steps": 19}),
        ("eight", "board=283104765&goal=123804765", {"steps": 4}),
        ("eight", "board=564178X23&goal=7568X4123", {"moves": "urrulldr"}),
        ("eight", "board=102345678&goal=012345678", {"steps": 1}),
        ("magicboard", "board=76543210", {"steps": 28}),
        ("magicboard", "board=32547610", {"steps": 36}),
    ],
)
def test_known_answers(server, puzzle, query, expected):
    assert server.get(f"/{puzzle}?{query}").json().items() >= expected.items()


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_the_goal_takes_no_moves(server, puzzle):
    answer = server.get(f"/{puzzle}", board=spell(puzzle.goal)).json()
    assert answer == {"solvable": True, "steps": 0, "moves": "", "tiles": []}


def test_an_unsolvable_board_is_an_answer_that_names_the_remedy(server):
    answer = server.get("/eight", board="21345678x").json()
    assert answer["solvable"] is False
    assert "swap" in answer["reason"].lower()


@pytest.mark.parametrize("puzzle", SMALL_PUZZLES, ids=str)
def test_random_boards_agree_with_the_oracle(server, puzzle, rng):
    for _ in range(100):
        board = puzzle.shuffled(rng)
        answer = server.get(f"/{puzzle}", board=spell(board)).json()
        if board in solutions(puzzle):
            assert answer == puzzle.answer(board, solutions(puzzle)[board])
        else:
            assert answer["solvable"] is False


def test_following_a_hint_keeps_the_plan(server):
    board = (8, 6, 7, 2, 5, 4, 3, 0, 1)
    plan = server.post("/eight", list(board)).json()["moves"]
    for made, move in enumerate(plan, 1):
        board = EIGHT.slide(board, move)
        assert server.post("/eight", list(board)).json()["moves"] == plan[made:]
    assert board == EIGHT.goal


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ('{"board":"123405786"}', JSON),
        ('{"board":"123405786"}', {"Content-Type": "Application/JSON; charset=UTF-8"}),
        ('{"board":"123405786"}', {"Content-Type": "text/plain;charset=UTF-8"}),
        ('{"board":"123405786"}', FORM),
        ('\n {"board":"123405786"}\n', {}),
        ('\ufeff{"board":"123405786"}', JSON),
        ('{"board":"123405786","goal":null}', JSON),
        ('{"board":"123405786"' + " " * 20_000 + "}", FORM),
        ("[1,2,3,4,0,5,7,8,6]", JSON),
        ("[[1,2,3],[4,null,5],[7,8,6]]", JSON),
        ("board=1+2+3%2F4+0+5%2f7+8+6", FORM),
        ("board=1 2 3 4 0 5 7 8 6", FORM),
        ("123405786", FORM),
        ("[1,2,3,4,0,5,7,8,6]", FORM),
        ("123405786", {"Content-Type": "application/octet-stream"}),
        ("1 2 3\r\n4 x 5\r\n7 8 6\r\n", {"Content-Type": "text/plain"}),
        ("123405786", {}),
    ],
)
def test_ways_to_post_a_board(server, body, headers):
    assert server.post("/eight", body, headers).json() == TWO_STEPS


@pytest.mark.parametrize(
    ("path", "body", "headers"),
    [
        ("/eight", {"board": "564178X23", "goal": "7568X4123"}, JSON),
        ("/eight", {"goal": [[7, 5, 6], [8, None, 4], [1, 2, 3]], "board": "564178X23"}, JSON),
        ("/eight", urlencode({"board": "564178X23", "goal": "756/8X4/123"}), FORM),
        ("/eight?goal=7568X4123", {"board": "564178X23"}, JSON),
        ("/eight?goal=7568X4123", "board=564178X23", FORM),
        ("/eight?goal=7568X4123", "564178X23", {}),
    ],
)
def test_ways_to_post_a_goal(server, path, body, headers):
    assert server.post(path, body, headers).json()["moves"] == "urrulldr"
