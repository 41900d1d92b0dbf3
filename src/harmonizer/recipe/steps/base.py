"""What all steps have in common."""

from pydantic import Field

from harmonizer.recipe.model import Frozen


class BaseStep(Frozen):
    assumption: str = Field(
        "", description="What the step takes for granted. It is an open question until someone confirms it."
    )

    def claims(self) -> set[str]:
        """The subjects that this step settles. It replaces any earlier step that holds one of them."""
        raise NotImplementedError

    def holds(self) -> set[str]:
        return self.claims()

    def source_columns(self) -> tuple[str, ...]:
        """The columns of the final table that the step needs."""
        return ()

    def describe(self) -> str:
        raise NotImplementedError
