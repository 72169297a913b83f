from __future__ import annotations

from morris import _core
from morris._rules import Position, Rules, Words, text_of, warned


class Game:
    """A position with its history, to which repetition and the move limit apply.

    It starts where the rules do, or from a position with `clock` plies gone since the last
    placement or capture.
    """

    def __init__(self, start: Rules | Position, moves: Words = "", *, clock: int = 0) -> None:
        position = start.start() if isinstance(start, Rules) else start
        self.rules = position.rules
        begun = _core.Game(self.rules._core, position._key, clock)
        self._core = warned(begun.after(text_of(moves)))

    @classmethod
    def from_fen(cls, rules: Rules, fen: str) -> Game:
        game = cls(rules)
        game._core = warned(_core.Game(rules._core, fen))
        return game

    def play(self, moves: Words) -> None:
        """Plays one move or several; if any is illegal, none.

        The last may close a mill and leave its capture owed, which "xb4" then makes.
        """
        self._core = warned(self._core.after(text_of(moves)), len(self._core.remarks()))

    def undo(self) -> None:
        self._core = self._core.before()

    def moves(self) -> list[str]:
        """The legal moves. There are none once the game is over."""
        return self._core.moves()

    @property
    def position(self) -> Position:
        """Raises InputError while a capture is owed."""
        return Position(self.rules, self._core.position())

    @property
    def owes_capture(self) -> bool:
        return self._core.owes_capture()

    @property
    def history(self) -> list[str]:
        return self._core.history()

    @property
    def clock(self) -> int:
        return self._core.clock()

    @property
    def ending(self) -> str | None:
        """Who has won and why, once the game is over."""
        return self._core.ending() or None

    def fen(self) -> str:
        return self._core.fen()

    def svg(self) -> str:
        return self._core.svg()

    _repr_svg_ = svg

    def __repr__(self) -> str:
        return f"<Game of {self.rules.label}: {' '.join(self.history) or 'no move yet'}>"

    def __deepcopy__(self, memo: object) -> Game:
        twin = Game(self.rules)
        twin._core = self._core  # which never changes
        return twin
