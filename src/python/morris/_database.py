from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, field, fields
from functools import cache, total_ordering
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from morris import _core
from morris._errors import InputError
from morris._game import Game
from morris._rules import Position, Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Outcome: TypeAlias = Literal["win", "draw", "loss"]
Undecided: TypeAlias = Literal["win or draw", "loss or draw"]
Folder: TypeAlias = str | os.PathLike[str] | None
#: Is called ten times a second with the part that is done, from 0 to 1.
Progress: TypeAlias = Callable[[float], object] | None

_SIGNS: dict[Outcome, int] = {"loss": -1, "draw": 0, "win": 1}
_WORST_FIRST = ("loss", "loss or draw", "draw", "win or draw", "win")
_ORDERS = ("table", "random", "play")


@total_ordering
@dataclass(frozen=True, repr=False)
class Value:
    """What best play gives the side to move. A greater value is a better one."""

    #: Only `Database.rank` gives one that is undecided.
    outcome: Outcome | Undecided
    #: Single turns to the end, with the winner hurrying and the loser delaying; None for a draw.
    plies: int | None = None
    #: The plies are then a lower bound, since avoiding a draw rule may take more.
    may_take_longer: bool = field(default=False, compare=False)

    def __lt__(self, other: Value) -> bool:
        return self._merit() < other._merit()

    def _merit(self) -> tuple[int, int]:
        rank = _WORST_FIRST.index(self.outcome) - _WORST_FIRST.index("draw")
        return rank, -rank * (self.plies or 0)

    def __str__(self) -> str:
        if self.plies is None:
            return self.outcome
        length = f"{self.plies} {'ply' if self.plies == 1 else 'plies'}"
        return f"{self.outcome} in {length}{' or more' if self.may_take_longer else ''}"

    def __repr__(self) -> str:
        bound = ", may_take_longer=True" if self.may_take_longer else ""
        return f"Value(outcome={self.outcome!r}, plies={self.plies}{bound})"

    # A pickle holds a list, which may stop before the fields that have a default.
    def __getstate__(self) -> tuple[object, ...]:
        return astuple(self)

    def __setstate__(self, state: Iterable[object]) -> None:
        vars(self).update(zip((each.name for each in fields(self)), state, strict=False))


@cache
def _value_of(score: _core._Score, is_decided: bool = True) -> Value:
    sign, plies, may_take_longer = score
    if not is_decided:
        return Value("win or draw" if sign > 0 else "loss or draw")
    if sign == 0:
        return Value("draw")
    return Value("win" if sign > 0 else "loss", plies, may_take_longer)


class RankedMove(NamedTuple):
    move: str
    #: For the mover, counting the move.
    value: Value
    without_history: Value
    #: False if the value is undecided.
    is_exact: bool
    #: Of a drawing move: the opponent's replies, and how many of them lose.
    replies: int
    losing_replies: int
    #: Of a drawing move where a line captures: an estimate that a good opponent goes wrong.
    risk: float | None


class Row(NamedTuple):
    position: Position
    value: Value
    #: The moves that keep the value; None if they were not asked for.
    best: tuple[str, ...] | None


class Database:
    """A game's values, from `folder` or else from where the program keeps them.

    A game that takes about a second is solved if need be. For a larger one, see `solve`.
    """

    def __init__(self, rules: Rules, folder: Folder = None) -> None:
        self.rules = rules
        self._folder = folder
        self._core = _core.Database(rules._core, os.fsencode(folder or ""))

    def value(self, position: Position, move: str | None = None, *, clock: int | None = 0) -> Value:
        """The position's value, or a move's for the mover, with `clock` plies gone."""
        key = self.rules._key_of(position)
        return _value_of(self._core.value(self.rules._core, key, move, clock or 0))

    def best_moves(self, position: Position, *, clock: int | None = 0) -> list[str]:
        """The moves that keep both the outcome and the plies."""
        return self._core.best_moves(self.rules._core, self.rules._key_of(position), clock or 0)

    def rank(self, game: Game | Position) -> list[RankedMove]:
        """The legal moves, the best first, as `morris best` ranks them."""
        played = game if isinstance(game, Game) else Game(game)
        return [
            RankedMove(move, _value_of(score, exact), _value_of(plain), exact, replies, lose, risk)
            for move, score, plain, exact, replies, lose, risk in self._core.rank(played._core)
        ]

    def values(self, array: ArrayLike) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
        """Values the rows of `Rules.to_array` on all cores.

        Gives the outcomes, as 1, 0 and -1 for the side to move, and the plies, 0 for a draw.
        """
        import numpy as np

        cells = self.rules._cells_of(array)
        scores = self._core.scores(cells.tobytes(), self.rules._core)
        pairs = np.frombuffer(scores, np.int16).reshape(-1, 2)
        return pairs[:, 0].astype(np.int8), pairs[:, 1].copy()

    def sample(
        self,
        count: int,
        *,
        seed: int = 1,
        order: Literal["random", "play", "table"] = "random",
        sectors: str | Iterable[str] = (),
        value: Outcome | None = None,
        min_plies: int | None = None,
        max_plies: int | None = None,
        only_move: bool = False,
        zugzwang: bool = False,
        fold: bool = False,
        values_only: bool = False,
        progress: Progress = None,
    ) -> list[Row]:
        """Different positions that pass the filters, as `morris export table` finds them.

        They are drawn evenly, or from plausible "play", or are the first in the "table". There are
        fewer than `count` if no more pass.
        """
        if order not in _ORDERS:
            raise InputError(f"order is 'random', 'play' or 'table', not {order!r}")
        if value is not None and value not in _SIGNS:
            raise InputError(f"value is 'win', 'draw' or 'loss', not {value!r}")
        numbers = {"count": count, "seed": seed, "min_plies": min_plies, "max_plies": max_plies}
        for name, number in numbers.items():
            if number is not None and not (0 <= number < 2**31 and number == int(number)):
                raise InputError(f"{name} is a whole number from 0 to {2**31 - 1}, not {number!r}")
        options: dict[str, object] = {
            **{name: None if number is None else int(number) for name, number in numbers.items()},
            "order": _ORDERS.index(order),
            "sectors": [sectors] if isinstance(sectors, str) else list(sectors),
            "outcome": value and _SIGNS[value],
            "only_move": bool(only_move),
            "zugzwang": bool(zugzwang),
            "fold": bool(fold),
            "with_best": not values_only,
        }
        return [
            Row(Position(self.rules, key), _value_of(score), None if values_only else tuple(best))
            for key, score, best in self._core.sample(self.rules._core, options, progress)
        ]

    def __repr__(self) -> str:
        return f"<Database of {self.rules.label}>"

    def __reduce__(self) -> tuple[object, ...]:
        return Database, (self.rules, self._folder)


def solve(
    rules: Rules,
    folder: Folder = None,
    *,
    memory: int | None = None,
    with_limit: bool = True,
    progress: Progress = None,
) -> Database:
    """Solves a game of any size in at most `memory` bytes, as `morris solve` does.

    Ctrl-C stops it, and the next call goes on from there.
    """
    _core.solve(rules._core, os.fsencode(folder or ""), memory, with_limit, progress)
    return Database(rules, folder)
