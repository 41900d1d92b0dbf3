"""Operations that check, at every call, that the person may use them."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction, signature
from typing import Any, TypeVar

from harmonizer.accounts.access import Right
from harmonizer.job.text_checks import check_texts

Function = TypeVar("Function", bound=Callable[..., Any])


def needs(right: Right) -> Callable[[Function], Function]:
    """States the right for a method or an API route, in place of the strict one that it gets by default."""

    def mark(function: Function) -> Function:
        function.__dict__["right"] = right
        return function

    return mark


def checks_itself(method: Function) -> Function:
    """Exempt a method from the check, so it does not block.

    It must only return an object that checks itself.
    """
    method.__dict__["checks_itself"] = True
    return method


def right_for(function: object, default: Right) -> Right:
    return getattr(function, "right", default)


class Guarded:
    """Each public method of a subclass needs the `default` right, unless it says otherwise."""

    def __init_subclass__(cls, default: Right) -> None:
        for name, member in list(vars(cls).items()):
            if isfunction(member) and not name.startswith("_") and not hasattr(member, "checks_itself"):
                setattr(cls, name, _checked(member, right_for(member, default)))

    def _check(self, right: Right) -> None:
        raise NotImplementedError


def _checked(method: Callable[..., Any], right: Right) -> Callable[..., Any]:
    names = list(signature(method).parameters)[1:]

    @wraps(method)
    def checked(self: Guarded, /, *arguments: Any, **options: Any) -> Any:
        self._check(right)
        check_texts(dict(zip(names, arguments, strict=False)) | options)
        return method(self, *arguments, **options)

    return checked
