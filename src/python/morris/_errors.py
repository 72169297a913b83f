class Error(Exception):
    """Any failure of the library."""


class InputError(Error, ValueError):
    """Bad rules, an impossible position or an illegal move."""


class DatabaseError(Error, OSError):
    """A database that is missing or damaged, or a fault of the machine."""
