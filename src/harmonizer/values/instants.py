"""Many instants in UTC, as texts such as `2021-06-01T07:00:00Z`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Instants = NDArray[np.datetime64]


def instants_of(texts: Sequence[Any]) -> Instants:
    """Parse instants in UTC. Any other text, and None, gives NaT.

    >>> instants_of(["2021-06-01T07:00:00Z", "2021-02-30T07:00:00Z", "2021-06-01", None]).astype(str).tolist()
    ['2021-06-01T07:00:00', 'NaT', 'NaT', 'NaT']
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    array = pa.array(texts, pa.string())
    plain = pc.if_else(pc.match_substring_regex(array, r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"), array, None)
    try:
        return np.asarray(plain.cast(pa.timestamp("s", "UTC")).to_numpy(zero_copy_only=False))
    except pa.ArrowInvalid:  # Arrow gives up at the first day that does not exist.
        import pandas as pd

        return np.asarray(
            pd.to_datetime(plain.to_pylist(), format="%Y-%m-%dT%H:%M:%SZ", errors="coerce"), "M8[s]"
        )


def instant_texts(instants: Instants) -> list[str]:
    """Write instants in UTC, to the second.

    >>> instant_texts(np.array(["2021-06-01T07:00", "NaT"], "datetime64[s]"))
    ['2021-06-01T07:00:00Z', 'NaT']
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    spaced = pa.array(instants.astype("datetime64[s]")).cast(pa.string())
    whole = pc.binary_replace_slice(pc.binary_replace_slice(spaced, 10, 11, "T"), 19, 19, "Z")
    texts: list[str] = whole.fill_null("NaT").to_pylist()
    return texts
