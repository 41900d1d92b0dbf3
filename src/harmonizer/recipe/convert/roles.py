"""Which parts a slot's value can be put together from."""

from collections.abc import Sequence

from harmonizer.recipe.rules import Kind

VALUE = "value"
"""The role of a column that holds whole values."""
QUALIFYING = frozenset({"unit", "zone", "latitude_hemisphere", "longitude_hemisphere"})
"""Roles that mean nothing on their own."""

_ANGLE_PARTS = " ".join(
    f"{axis}_{part}" for axis in ("latitude", "longitude") for part in ("minutes", "seconds", "hemisphere")
)
_DATES = (("value", "time year"), ("year", "month day time"), ("year day_of_year", "time"))
_FORMS: dict[Kind, tuple[tuple[str, str], ...]] = {
    "number": (("value", "unit"),),
    "quantity": (("value", "unit"), ("top bottom", "unit")),
    "duration": (("value", "unit"),),
    "interval": tuple((needed, "unit") for needed in ("value", "top bottom", "top", "middle", "bottom")),
    "date": _DATES,
    "datetime": _DATES,
    "time": (("value", ""), ("hour minute", "second")),
    "coordinates": (("value", ""), ("latitude longitude", _ANGLE_PARTS), ("easting northing", "zone")),
    "place": (("", "value country region place"),),
    "term": (("value", ""), ("genus species", ""), ("label id", "")),
}
"""For each kind, the roles that are needed together and those that may join them."""
_ANY_NUMBER: tuple[Kind, ...] = ("identifier", "text", "factors", "measurements")


def roles_beside(kind: Kind, role: str) -> set[str]:
    """The roles that may stand beside a part in one value.

    >>> sorted(roles_beside("date", "month"))
    ['day', 'month', 'time', 'year']
    """
    forms = ({*needed.split(), *optional.split()} for needed, optional in _FORMS.get(kind, ()))
    return next((roles for roles in forms if role in roles and VALUE not in roles), set())


def misfit_of_roles(kind: Kind, roles: Sequence[str], multivalued: bool = False) -> str | None:
    """Explain why columns with these roles cannot make one value. None if they can.

    >>> misfit_of_roles("coordinates", ["longitude", "latitude"])
    >>> misfit_of_roles("coordinates", ["latitude"])
    'It takes one column of whole values, or latitude + longitude, or easting + northing.'
    """
    if set(roles) == {VALUE} and (kind in _ANY_NUMBER or multivalued):
        return None
    forms = _FORMS.get(kind, ((VALUE, ""),))
    single = [role for role in roles if role != "place"]
    if len(set(single)) == len(single) and not ("day" in roles and "month" not in roles):
        for needed, optional in forms:
            if set(needed.split()) <= set(roles) <= {*needed.split(), *optional.split()}:
                return None
    names = (" + ".join((needed or optional).split()) for needed, optional in forms)
    return (
        f"It takes {', or '.join('one column of whole values' if name == VALUE else name for name in names)}."
    )
