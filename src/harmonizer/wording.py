"""Small helpers for messages."""

from collections.abc import Iterable, Sequence


def counted(count: int, singular: str, plural: str = "") -> str:
    """
    >>> counted(1, "row"), counted(1200, "row"), counted(2, "column fits", "columns fit")
    ('1 row', '1,200 rows', '2 columns fit')
    """
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def quoted(names: Iterable[str], separator: str = ", ") -> str:
    return separator.join(map(repr, names))


def printable(text: str) -> str:
    """Text that cannot steer a terminal.

    >>> printable("pH\\x1b[2J")
    'pH [2J'
    """
    return "".join(character if character.isprintable() else " " for character in text)


def listed(names: Sequence[str], limit: int = 6) -> str:
    """
    >>> listed(["a", "b", "c"], limit=2)
    "'a', 'b' and 1 more"
    """
    return quoted(names[:limit]) + (f" and {len(names) - limit:,} more" if names[limit:] else "")
