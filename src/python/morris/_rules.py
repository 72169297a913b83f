from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from morris import _core
from morris._errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Colour: TypeAlias = Literal["white", "black"]
#: Points or moves: in one text, as the program takes them, or in a list.
Words: TypeAlias = str | Iterable[str]
Setting: TypeAlias = str | int | bool | Sequence[str] | None
_NO_BANS = (-1, -1, -1, -1)


def text_of(words: Words) -> str:
    return words if isinstance(words, str) else " ".join(words)


def warned(game: _core.Game, known: int = 0) -> _core.Game:
    """Passes on the game's remarks, apart from the first `known`, to whoever called the caller."""
    for remark in game.remarks()[known:]:
        warnings.warn(remark, stacklevel=3)
    return game


def _spelled(setting: Setting) -> str:
    if setting is None:
        return ""
    if isinstance(setting, bool):
        return str(setting).lower()
    return ",".join(setting) if isinstance(setting, list | tuple) else str(setting)


class Rules:
    """A shipped game or a rule file, with any changes: `Rules("nine", men=7, move_limit=None)`."""

    def __init__(self, game: str | os.PathLike[str], **changes: Setting) -> None:
        settings = [f"{key}={_spelled(setting)}" for key, setting in changes.items()]
        self._core = _core.Rules(os.fsencode(game), settings)
        self._arguments = (game, changes)
        #: The name with any changes, which cites a result together with the fingerprint.
        self.label = os.fsdecode(self._core.label())
        self.fingerprint = self._core.fingerprint()
        self.title = self._core.title()
        self.points = tuple(self._core.points())
        bans = ["white_barred"] * 2 + ["black_barred"] * 2 if self._core.has_bans() else []
        self._other_columns = ("white_in_hand", "black_in_hand", "to_move", *bans)

    def start(self) -> Position:
        return Position(self, self._core.start())

    def after(self, moves: Words) -> Position:
        """The position after these moves from the start."""
        game = _core.Game(self._core, self._core.start(), 0).after(text_of(moves))
        return Position(self, warned(game).position())

    def position(
        self,
        white: Words = "",
        black: Words = "",
        *,
        white_in_hand: int | None = None,
        black_in_hand: int | None = None,
        to_move: Colour | None = None,
        white_barred: str | None = None,
        black_barred: str | None = None,
    ) -> Position:
        """Sets up a position. What is left out is inferred, if only one answer is possible."""
        if to_move not in (None, "white", "black"):
            raise InputError(f"to_move is 'white' or 'black', not {to_move!r}")
        is_blacks = None if to_move is None else to_move == "black"
        men = text_of(white), text_of(black)
        hands = white_in_hand, black_in_hand
        bans = white_barred or "", black_barred or ""
        return Position(self, self._core.set_up(*men, *hands, is_blacks, *bans))

    def from_fen(self, fen: str) -> Position:
        """Reads Sanmill's FEN. Only `Game.from_fen` keeps its clock, or a capture that is owed."""
        return Position(self, warned(_core.Game(self._core, fen)).position())

    def to_array(self, positions: Iterable[Position]) -> NDArray[np.int8]:
        """A row for each: a cell for each of `points`, the two hands, and the side to move.

        White is 1 and Black is -1, and an empty point is 0. A game with bans has four more cells:
        the indexes in `points` of each side's barred step, or -1.
        """
        import numpy as np

        size = len(self.points)
        width = 2 + len(self._other_columns)
        rows = [(self._key_of(each) + _NO_BANS)[:width] for each in positions]
        keys = np.array(rows, np.int64).reshape(-1, width)
        array = np.empty((len(keys), size + width - 2), np.int8)
        for point in range(size):
            array[:, point] = (keys[:, 0] >> point & 1) - (keys[:, 1] >> point & 1)
        array[:, size:] = keys[:, 2:]
        array[:, size + 2] = 1 - 2 * keys[:, 4]
        return array

    def from_array(self, array: ArrayLike) -> list[Position]:
        """Undoes `to_array`."""
        return [self._position_in(row) for row in self._cells_of(array).tolist()]

    def _position_in(self, row: list[int]) -> Position:
        men = dict(zip(self.points, row, strict=False))
        white_in_hand, black_in_hand, side, *bans = row[len(men) :] + list(_NO_BANS)
        return self.position(
            [point for point, cell in men.items() if cell > 0],
            [point for point, cell in men.items() if cell < 0],
            white_in_hand=white_in_hand,
            black_in_hand=black_in_hand,
            to_move="white" if side > 0 else "black",
            white_barred=self._step(*bans[:2]),
            black_barred=self._step(*bans[2:4]),
        )

    def _step(self, origin: int, target: int) -> str | None:
        return None if min(origin, target) < 0 else f"{self.points[origin]}-{self.points[target]}"

    def _cells_of(self, array: ArrayLike) -> NDArray[np.int8]:
        import numpy as np

        given = np.asarray(array)
        size = len(self.points)
        width = size + len(self._other_columns)
        if given.ndim != 2 or given.shape[1] != width or given.dtype.kind not in "iuf":
            raise InputError(
                f"the positions of {self.label} are numbers of shape (n, {width}), "
                f"not {given.dtype} of shape {given.shape}"
            )
        with np.errstate(invalid="ignore"):
            cells = given.astype(np.int8)
        is_wrong = (cells != given) | (cells < -1) | (cells > 1)
        is_wrong[:, size : size + 2] = (cells != given)[:, size : size + 2]
        is_wrong[:, size + 2] |= cells[:, size + 2] == 0
        is_wrong[:, size + 3 :] = ((cells != given) | (cells < -1) | (cells >= size))[:, size + 3 :]
        if is_wrong.any():
            row, column = np.argwhere(is_wrong)[0]
            name = (*self.points, *self._other_columns)[column]
            raise InputError(f"at index {row}: {name} cannot be {given[row, column]}")
        return cells

    def _key_of(self, position: Position) -> _core._Key:
        if position.rules != self:
            raise InputError(f"the position is of {position.rules.label}, not of {self.label}")
        return position._key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and other.fingerprint == self.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return f"<Rules {self.label}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, self._arguments


def _unpickled(game: str | os.PathLike[str], changes: dict[str, Setting]) -> Rules:
    return Rules(game, **changes)


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The men, the side to move and any ban, with no history. `Rules` makes them."""

    rules: Rules
    _key: _core._Key

    @property
    def white(self) -> tuple[str, ...]:
        return self._points(self._key[0])

    @property
    def black(self) -> tuple[str, ...]:
        return self._points(self._key[1])

    @property
    def white_in_hand(self) -> int:
        return self._key[2]

    @property
    def black_in_hand(self) -> int:
        return self._key[3]

    @property
    def to_move(self) -> Colour:
        return "black" if self._key[4] else "white"

    @property
    def white_barred(self) -> str | None:
        """The step that White may not take at his next turn, such as `b4-a4`."""
        return self.rules._step(*(self._key + _NO_BANS)[5:7])

    @property
    def black_barred(self) -> str | None:
        return self.rules._step(*(self._key + _NO_BANS)[7:9])

    def moves(self) -> list[str]:
        """The legal moves, each with the men that it takes. A finished position has none."""
        return self.rules._core.moves(self._key)

    def play(self, move: str) -> Position:
        return Position(self.rules, self.rules._core.play(self._key, move))

    def fen(self) -> str:
        """Sanmill's FEN, which only the board of Nine Men's Morris has."""
        return _core.Game(self.rules._core, self._key, 0).fen()

    def svg(self) -> str:
        return _core.Game(self.rules._core, self._key, 0).svg()

    _repr_svg_ = svg

    def _points(self, men: int) -> tuple[str, ...]:
        return tuple(point for bit, point in enumerate(self.rules.points) if men >> bit & 1)

    def __str__(self) -> str:
        return self.rules._core.describe(self._key)

    def __repr__(self) -> str:
        return f"<Position of {self.rules.label}: {self}>"
