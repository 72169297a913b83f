"""Exact values of the morris games.

>>> import morris
>>> rules = morris.Rules("three")
>>> print(morris.Database(rules).value(rules.after("b1")))
win in 7 plies
"""

from morris._core import games, version
from morris._database import Database, RankedMove, Row, Value, solve
from morris._errors import DatabaseError, Error, InputError
from morris._game import Game
from morris._rules import Position, Rules

__version__ = version()
__all__ = [
    "Database",
    "DatabaseError",
    "Error",
    "Game",
    "InputError",
    "Position",
    "RankedMove",
    "Row",
    "Rules",
    "Value",
    "games",
    "solve",
]

del version
