"""Freshly drawn boards, and their spellings."""

import random
from dataclasses import dataclass

Board = list[int]


@dataclass(frozen=True)
class Puzzle:
    name: str
    columns: int
    goal: Board
    judge_blank: str  # How the puzzle's classic program expects the blank.
    sizes: tuple[int, ...]

    def draw(self, count: int) -> list[Board]:
        """Uniform over all boards, so half are unsolvable."""
        return [sorted(self.goal, key=lambda _: random.random()) for _ in range(count)]

    def draw_solvable(self, count: int, goal: Board | None = None) -> list[Board]:
        boards = self.draw(count)
        for board in boards:
            if self.parity(board) != self.parity(goal or self.goal):
                a, b = [cell for cell, tile in enumerate(board) if tile][:2]
                board[a], board[b] = board[b], board[a]
        return boards

    def parity(self, board: Board) -> int:
        inversions = sum(a > b > 0 for at, a in enumerate(board) for b in board[at:])
        return (inversions + board.index(0) // self.columns * (self.columns - 1)) % 2

    def file(self, boards: list[Board]) -> str:
        names = [self.judge_blank, *map(str, range(1, len(self.goal)))]
        return "".join(" ".join([names[tile] for tile in board]) + "\n" for board in boards)


def spell(board: Board) -> str:
    return ("," if len(board) > 10 else "").join(map(str, board))


LOOKUP_SIZES = (1, 1_000, 100_000, 1_000_000)
MAGICBOARD = Puzzle("magicboard", 4, [*range(8)], "0", LOOKUP_SIZES)
EIGHT = Puzzle("eight", 3, [*range(1, 9), 0], "x", LOOKUP_SIZES)
FIFTEEN = Puzzle("fifteen", 4, [*range(1, 16), 0], "0", (1, 100, 1_000))
PUZZLES = (MAGICBOARD, EIGHT, FIFTEEN)
