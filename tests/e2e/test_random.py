"""Drawing boards."""

from collections import Counter

import pytest
from oracle import EIGHT, FIFTEEN, MAGICBOARD, PUZZLES, SMALL_PUZZLES, solutions, spell


@pytest.mark.parametrize("puzzle", SMALL_PUZZLES, ids=str)
def test_every_distance_can_be_asked_for(server, puzzle):
    best = solutions(puzzle)
    for steps in range(max(map(len, best.values())) + 1):
        drawn = server.get(f"/{puzzle}/random", steps=steps, seed="any").json()
        assert drawn["steps"] == len(best[tuple(drawn["board"])]) == steps


@pytest.mark.parametrize("steps", [0, 1, 7, 30, 45, 60])
def test_fifteen_has_exactly_the_distance_asked_for(server, steps):
    drawn = server.get("/fifteen/random", steps=steps, seed="any").json()
    assert drawn["steps"] == server.post("/fifteen", drawn["board"]).json()["steps"] == steps


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_without_steps_a_board_is_solvable_and_its_distance_is_told(server, puzzle):
    for seed in range(5):
        drawn = server.get(f"/{puzzle}/random", seed=seed).json()
        assert drawn["steps"] == server.post(f"/{puzzle}", drawn["board"]).json()["steps"] > 0


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_distance_is_from_the_goal_given(server, puzzle, rng):
    goal = puzzle.shuffled(rng, blank=len(puzzle.goal) - 1)
    drawn = server.get(f"/{puzzle}/random", steps=9, goal=spell(goal), seed="any").json()
    assert len(solutions(puzzle, goal, depth=9)[tuple(drawn["board"])]) == 9


def test_boards_at_one_distance_are_equally_likely(server):
    # A random walk would favour some of these 20 boards twice as much as others.
    candidates = {board for board, moves in solutions(EIGHT).items() if len(moves) == 5}
    draws_each = 60
    counts = Counter(
        tuple(server.get("/eight/random", steps=5, seed=seed).json()["board"])
        for seed in range(draws_each * len(candidates))
    )
    assert counts.keys() == candidates
    chi_squared = sum((count - draws_each) ** 2 / draws_each for count in counts.values())
    assert chi_squared < 43.8  # Exceeded once in 1,000 times at 19 degrees of freedom.


@pytest.mark.parametrize(
    ("query", "board"),
    [
        ("/magicboard/random?seed=tilepath&steps=30", "0 7 2 1 6 3 4 5"),
        ("/eight/random?seed=tilepath", "7 4 2 5 6 0 3 8 1"),
        ("/eight/random?seed=tilepath&steps=20&goal=123804765", "0 8 3 6 2 7 4 5 1"),
        ("/fifteen/random?seed=tilepath&steps=20", "1 6 3 2 5 10 4 0 9 14 7 8 13 12 11 15"),
        ("/fifteen/random?seed=tilepath", "11 3 4 6 14 13 5 2 1 0 7 15 9 12 10 8"),
    ],
)
def test_a_seed_gives_the_same_board_everywhere(server, query, board):
    assert spell(server.get(query).json()["board"]) == board


@pytest.mark.parametrize("seed", ["2030-01-31", "007", 'a "b" \\ &\n', "日曜日", "s" * 100])
def test_the_seed_comes_back_unchanged(server, seed):
    assert server.get("/eight/random", seed=seed).json()["seed"] == seed


def test_without_a_seed_the_server_picks_a_new_one_that_repeats_the_draw(server):
    draws = [server.get("/eight/random", steps=20).json() for _ in range(5)]
    assert len({drawn["seed"] for drawn in draws}) == len(draws)
    for drawn in draws:
        assert server.get("/eight/random", steps=20, seed=drawn["seed"]).json() == drawn


@pytest.mark.parametrize(
    ("puzzle", "goal", "maximum"),
    [
        (MAGICBOARD, "01234567", 36),
        (EIGHT, "123456780", 31),
        (EIGHT, "123804765", 30),
        (FIFTEEN, spell(FIFTEEN.goal), 60),
    ],
    ids=str,
)
def test_too_many_steps_names_the_maximum(server, puzzle, goal, maximum):
    response = server.get(f"/{puzzle}/random", steps=maximum + 1, goal=goal)
    assert response.expect_problem(400, "invalid_request", str(maximum))["max_steps"] == maximum


@pytest.mark.parametrize(
    "query",
    [
        *(f"steps={steps}" for steps in ["", "-1", "2.5", "5x", "ten", 2**32 + 5, 10**30]),
        *(f"seed={seed}" for seed in ["", "s" * 101, "%ff"]),
    ],
)
def test_a_bad_parameter_is_named(server, query):
    name = query.partition("=")[0]
    server.get(f"/eight/random?{query}").expect_problem(400, "invalid_request", name)
