"""The forms that an answer can take. A page draws a control for each, and the terminal shows its `hint`.

An answer is stored as text. A form with several parts spells them as that text and reads them back, so
nothing else knows the syntax. Parts that the plain spelling would garble are written as JSON.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from harmonizer.errors import Rejected, did_you_mean
from harmonizer.recipe.model import Candidate, Frozen
from harmonizer.values.zones import zone_in_words


class Option(Frozen):
    value: str
    label: str = ""


def options_of(values: Iterable[str] | Mapping[str, str]) -> tuple[Option, ...]:
    """Build options from values, or from a mapping of values to labels."""
    labels = values if isinstance(values, Mapping) else dict.fromkeys(values, "")
    return tuple(Option(value=value, label=label) for value, label in labels.items())


class BaseForm(Frozen):
    label: str = ""
    """What to do with the control, such as `Take it from columns`."""

    @property
    def hint(self) -> str:
        """How to write such an answer as text."""
        return self.label


class FreeText(BaseForm):
    type: Literal["text"] = "text"
    example: str = ""
    options: tuple[Option, ...] = ()
    """Suggestions to show while typing. Other texts are accepted too."""

    @property
    def hint(self) -> str:
        return f"{self.label.lower()}, such as {self.example}" if self.example else self.label.lower()


class SlotValue(BaseForm):
    """A value that the question's slot allows."""

    type: Literal["slot_value"] = "slot_value"
    label: str = "value"


class SlotName(BaseForm):
    type: Literal["slot"] = "slot"
    label: str = "slot"


class OneOf(BaseForm):
    type: Literal["one_of"] = "one_of"
    options: tuple[Option, ...]

    @property
    def hint(self) -> str:
        return " or ".join(each.value for each in self.options)

    def read(self, text: str | None) -> str:
        """
        >>> OneOf(options=options_of(["keep", "drop"])).read(" Drop")
        'drop'
        """
        for option in self.options:
            if option.value.casefold() == (text or "").strip().casefold():
                return option.value
        raise Rejected(f"{text or ''!r} is not one of: {', '.join(each.value for each in self.options)}.")


def label_among(forms: Iterable[BaseForm], value: str) -> str:
    """An answer as people read it: its option's label, or itself with a fixed zone as an offset."""
    options = (each for form in forms if isinstance(form, OneOf) for each in form.options)
    return next((each.label for each in options if each.value == value), "") or zone_in_words(value)


class SeveralOf(BaseForm):
    """Some of the texts, in the order given."""

    type: Literal["several_of"] = "several_of"
    texts: tuple[str, ...]
    separator: str = "; "
    action: str = "Use these"
    """What its button says."""

    @property
    def hint(self) -> str:
        return f"{self.label.lower()}, such as {self.separator.join(self.texts[:2])!r}"

    def spell(self, chosen: Sequence[str]) -> str:
        is_plain = not any(self.separator.strip() in text or not text for text in chosen)
        return self.separator.join(chosen) if is_plain else _as_json(list(chosen))

    def parts(self, text: str) -> list[str]:
        if text in self.texts:
            return [text]
        separator = self.separator if self.separator.startswith(" ") else self.separator.strip()
        return list(map(str, _from_json(text, list) or map(str.strip, text.split(separator))))

    def read(self, text: str | None) -> list[str]:
        """The chosen texts. Empty if any is unknown, since the answer then has another form.

        >>> SeveralOf(texts=("Site", "Plot"), separator=" + ").read("Plot + Site")
        ['Plot', 'Site']
        """
        parts = self.parts(text) if text else []
        folded = {each.casefold(): each for each in self.texts}
        parts = [each if each in self.texts else folded.get(each.casefold(), each) for each in parts]
        return parts if set(parts) <= set(self.texts) else []


class ForEach(BaseForm):
    """A text, or one of the options, for any of the items."""

    type: Literal["for_each"] = "for_each"
    items: tuple[str, ...]
    now: tuple[str, ...] = ()
    """The current answer for each item."""
    options: tuple[Option, ...] = ()
    example: str = ""
    noun: str = "column"
    """What the items are."""

    @property
    def hint(self) -> str:
        answer = (
            (len(self.options) > 8 and self.example)
            or " or ".join(each.value for each in self.options)
            or self.example
        )
        return f"{self.noun.upper()}={answer}, joined by '; '"

    def spell(self, given: Mapping[str, str]) -> str:
        is_plain = not any(";" in item + text or "=" in text for item, text in given.items())
        return "; ".join(f"{item}={text}" for item, text in given.items()) if is_plain else _as_json(given)

    def read(self, text: str | None) -> dict[str, str]:
        """
        >>> ForEach(items=("a", "b")).read("a=10 cm; b=unknown")
        {'a': '10 cm', 'b': 'unknown'}
        """
        pairs = (pair.rpartition("=") for pair in filter(str.strip, (text or "").split(";")))
        given = _from_json(text or "", dict)
        given = {item.strip() or value: value for item, _, value in pairs} if given is None else given
        for item in given:
            if item not in self.items:
                raise Rejected(f"{item!r} is not one of the {self.noun}s.{did_you_mean(item, self.items)}")
        return {item: str(value).strip() for item, value in given.items()}


class ValueForEach(ForEach):
    """A value that the question's slot allows, for any of several outputs."""

    type: Literal["value_for_each"] = "value_for_each"  # type: ignore[assignment]
    noun: str = "kind"
    outputs: tuple[str, ...]
    """The key of each item's output."""
    suggested: tuple[tuple[Candidate, ...], ...]
    """The candidates for each item."""


class RowsWith(BaseForm):
    """The rows that have certain texts in one column."""

    type: Literal["rows_with"] = "rows_with"
    columns: tuple[tuple[str, tuple[str, ...]], ...]
    """The columns to offer, each with its texts."""

    @property
    def hint(self) -> str:
        return "COLUMN=TEXT, with further texts joined by '; '"

    def spell(self, column: str, texts: Sequence[str]) -> str:
        is_plain = "=" not in column and all(text and ";" not in text for text in texts)
        return f"{column}={'; '.join(texts)}" if is_plain else _as_json({column: list(texts)})

    def read(self, text: str) -> tuple[str, str]:
        """Split an answer into its column and its texts, which `SeveralOf` can then read."""
        for column, texts in (_from_json(text, dict) or {}).items():
            return column, texts if isinstance(texts, str) else _as_json(texts)
        column, _, texts = text.partition("=")
        return column.strip(), texts.strip()


AnyForm = FreeText | SlotValue | SlotName | OneOf | SeveralOf | ValueForEach | ForEach | RowsWith
Form = Annotated[AnyForm, Field(discriminator="type")]


def answer_text(answer: str | Sequence[str] | Mapping[str, Any] | None) -> str | None:
    """Turn an answer into the text that is stored. A list or a mapping becomes JSON."""
    return answer if answer is None or isinstance(answer, str) else _as_json(answer)


def _as_json(parts: object) -> str:
    return json.dumps(parts, ensure_ascii=False)


def _from_json(text: str, kind: type) -> Any:
    with suppress(ValueError, RecursionError):
        if isinstance(parts := json.loads(text), kind):
            return parts
    return None
