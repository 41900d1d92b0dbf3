"""Caching that lasts as long as the object that it is about, so that a closed job frees its memory."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def remembered(function: Function) -> Function:
    """Keep each result on the first argument, which must be immutable. The others must be hashable."""

    @wraps(function)
    def recall(owner: object, *arguments: object) -> object:
        results, key = vars(owner).setdefault("_remembered", {}), (function, *arguments)
        if key not in results:
            results[key] = function(owner, *arguments)
        return results[key]

    return cast(Function, recall)


def remembered_last(function: Function) -> Function:
    """Like `remembered`, but keep only the latest result, so that earlier arguments can be freed."""

    @wraps(function)
    def recall(owner: object, *arguments: object) -> object:
        latest = vars(owner).setdefault("_remembered_last", {})
        if function not in latest or latest[function][0] != arguments:
            latest[function] = arguments, function(owner, *arguments)
        return latest[function][1]

    return cast(Function, recall)
