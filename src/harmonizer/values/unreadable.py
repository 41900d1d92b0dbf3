"""The exception that parsers raise for a text that they cannot read."""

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
        """Likely values, each with its reason. If there is a `setting`, they are choices for that setting."""
        self.setting = setting
        """The name of the option that would settle all texts of this kind."""
