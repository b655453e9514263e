"""A board with no secrets and no chance."""

from collections.abc import Iterable, Sequence

from attrs import define, frozen

from turnfold import Action, Event, Game, Result, Rng, Seat, Viewer

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@define
class Board:
    cells: list[Seat | None]
    turn: Seat = 0

    def has_a_line(self, seat: Seat) -> bool:
        return any(all(self.cells[cell] == seat for cell in line) for line in LINES)


@frozen
class Mark(Action):
    cell: int


@frozen
class Marked(Event):
    seat: Seat
    cell: int

    def apply(self, board: Board) -> None:
        board.cells[self.cell] = self.seat
        board.turn = 1 - self.seat


class TicTacToe(Game[Board]):
    """Get three of your marks in a row."""

    name = "tic-tac-toe"
    players = (2,)

    def empty(self, players: int) -> Board:
        return Board([None] * 9)

    def setup(self, board: Board, rng: Rng) -> Iterable[Event]:
        return ()

    def to_act(self, board: Board) -> Iterable[Seat]:
        return [] if board.has_a_line(1 - board.turn) or None not in board.cells else [board.turn]

    def legal(self, board: Board, seat: Seat) -> Iterable[Action]:
        return [Mark(cell) for cell, owner in enumerate(board.cells) if owner is None]

    def decide(self, board: Board, seat: Seat, action: Action, rng: Rng) -> Iterable[Event]:
        assert isinstance(action, Mark)
        yield Marked(seat, action.cell)

    def result(self, board: Board) -> Result:
        return Result.highest(int(board.has_a_line(seat)) for seat in (0, 1))

    def draw(self, view: Board, viewer: Viewer, names: Sequence[str]) -> Iterable[str]:
        marks = [str(at) if owner is None else "XO"[owner] for at, owner in enumerate(view.cells)]
        return [" ".join(marks[row : row + 3]) for row in (0, 3, 6)]

    def why_not(self, view: Board, seat: Seat, action: Action) -> str | None:
        assert isinstance(action, Mark)
        return "that cell is taken" if action.cell in range(9) else "the cells are 0 to 8"
