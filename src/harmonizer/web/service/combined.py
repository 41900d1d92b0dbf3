"""What a combined dataset holds."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

if TYPE_CHECKING:
    from harmonizer.targets.series.merge import Merged


class Combined(BaseModel):
    rows: int
    places: int
    """Sites with one name, or within five metres, are one place."""
    sites: list[dict[str, str]]
    shared: dict[str, int]
    """The number of readings that several packages have, by those packages."""
    warnings: list[str]

    @classmethod
    def of(cls, merged: "Merged") -> "Combined":
        sites = merged.locations
        return cls(
            rows=len(merged.readings),
            places=sites["harmonized_location_uuid"].nunique(),
            sites=[
                {str(key): text for key, text in row.items()}
                for row in sites.fillna("").astype(str).to_dict("records")
            ],
            shared={
                str(key): count for key, count in merged.shared["source_dataset_ids"].value_counts().items()
            },
            warnings=merged.warnings,
        )
