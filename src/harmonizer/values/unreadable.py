"""How a parser says no."""

from collections.abc import Mapping


class Unreadable(ValueError):
    """A text cannot be read, or not with certainty."""

    def __init__(
        self, code: str, message: str, fix: str = "", likely: Mapping[str, str] = {}, setting: str = ""
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.fix = fix
        self.likely = likely
        """What may have been meant, each with its reason: values, or with `setting`, choices for that."""
        self.setting = setting
        """The name of the option that would settle all texts of this kind."""
