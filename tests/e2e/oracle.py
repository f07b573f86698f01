"""The puzzles' rules and a plain breadth-first search, sharing nothing with the product."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Puzzle:
    name: str
    rows: int
    columns: int
    goal: tuple

    def __str__(self):
        return self.name

    def slide(self, board, move):
        """The board after the blank moves, or None if it would leave the frame."""
        blank = board.index(0)
        row = blank // self.columns + (move == "d") - (move == "u")
        column = blank % self.columns + (move == "r") - (move == "l")
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return None
        target = row * self.columns + column
        cells = list(board)
        cells[blank], cells[target] = cells[target], 0
        return tuple(cells)

    def play(self, board, moves):
        """The board after the moves, and the tiles that slid."""
        tiles = []
        for move in moves:
            blank = board.index(0)
            board = self.slide(board, move)
            tiles.append(board[blank])
        return board, tiles

    def walk(self, board, length, rng):
        """Random legal moves from the board."""
        moves = ""
        while len(moves) < length:
            move = rng.choice("dlru")
            if after := self.slide(board, move):
                board, moves = after, moves + move
        return moves

    def shuffled(self, rng, blank=None):
        """Any board, solvable or not, with the blank in the given cell or in any."""
        cells = rng.sample(range(1, len(self.goal)), len(self.goal) - 1)
        cells.insert(rng.randrange(len(self.goal)) if blank is None else blank, 0)
        return tuple(cells)

    def answer(self, board, moves):
        """The JSON answer for a board whose best solution is `moves`."""
        tiles = self.play(board, moves)[1]
        return {"solvable": True, "steps": len(moves), "moves": moves, "tiles": tiles}

    def judge_line(self, moves):
        """The text answer for a board whose best solution is `moves`, or None."""
        if self.name == "magicboard":
            return "-1" if moves is None else str(len(moves))
        return "unsolvable" if moves is None else moves


MAGICBOARD = Puzzle("magicboard", 2, 4, (0, 1, 2, 3, 4, 5, 6, 7))
EIGHT = Puzzle("eight", 3, 3, (1, 2, 3, 4, 5, 6, 7, 8, 0))
FIFTEEN = Puzzle("fifteen", 4, 4, (*range(1, 16), 0))
SMALL_PUZZLES = [MAGICBOARD, EIGHT]
PUZZLES = [*SMALL_PUZZLES, FIFTEEN]


@cache
def solutions(puzzle, goal=None, depth=80):
    """The alphabetically first shortest solution of each board within `depth` of the goal."""
    layer = {goal or puzzle.goal: ""}
    best = dict(layer)
    for _ in range(depth):
        farther = {}
        for move, undo in zip("dlru", "urld", strict=True):
            for board, rest in layer.items():
                before = puzzle.slide(board, undo)
                if before and before not in best:
                    best[before] = farther[before] = move + rest
        layer = farther
    return best


def spell(board):
    return " ".join(map(str, board))


def board_file(boards):
    return "".join(spell(board) + "\n" for board in boards)
