"""Numbers and truths that may differ from case to case.

In play a `Value` is a whole number and a `Mask` is True or False. In the odds solver either may be an array with one
element for each case. Code that uses only these helpers, and never branches on either, serves both.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, cast

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Value: TypeAlias = "int | NDArray[np.int64]"
Mask: TypeAlias = "bool | NDArray[np.bool_]"


def _numpy(array: Any) -> Any:
    """An array's own library, so that play never has to import it."""
    return array.__array_namespace__()


def never(mask: Mask) -> bool:
    """Whether a mask is known to be false, without looking through an array."""
    return mask is False


def anywhere(mask: Mask) -> bool:
    return mask if isinstance(mask, bool) else bool(mask.any())


def negate(mask: Mask) -> Mask:
    return not mask if isinstance(mask, bool) else ~mask


def both(left: Mask, right: Mask) -> Mask:
    if isinstance(left, bool):
        return left and right
    if isinstance(right, bool):
        return right and left
    return left & right


def either(left: Mask, right: Mask) -> Mask:
    if isinstance(left, bool):
        return left or right
    if isinstance(right, bool):
        return right or left
    return left | right


def unless(mask: Mask, exception: Mask) -> Mask:
    return mask is not False and both(mask, negate(exception))


def any_of(masks: Iterable[Mask]) -> Mask:
    found: Mask = False
    for mask in masks:
        found = either(found, mask)
    return found


def first_match(masks: Iterable[Mask]) -> list[Mask]:
    """Each mask, only where no earlier one holds."""
    matches: list[Mask] = []
    taken: Mask = False
    for mask in masks:
        matches.append(unless(mask, taken))
        taken = either(taken, mask)
    return matches


def select(mask: Mask, chosen: Value, other: Value) -> Value:
    if isinstance(mask, bool):
        return chosen if mask else other
    if isinstance(chosen, int) and isinstance(other, int) and chosen == other:
        return chosen
    return other + (chosen - other) * mask


def select_mask(mask: Mask, chosen: Mask, other: Mask) -> Mask:
    return either(both(mask, chosen), unless(other, mask))


def only(mask: Mask, value: Value) -> Value:
    """`value` where the mask holds, and 0 elsewhere."""
    if isinstance(mask, bool):
        return value if mask else 0
    return 0 if isinstance(value, int) and not value else value * mask


def total_of(values: Iterable[Value]) -> Value:
    terms = [value for value in values if not isinstance(value, int) or value]
    return sum(terms[1:], terms[0]) if terms else 0


def count_of(masks: Iterable[Mask]) -> Value:
    return total_of(only(mask, 1) for mask in masks)


def least(left: Value, right: Value) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return min(left, right)
    return cast(Value, _numpy(right if isinstance(left, int) else left).minimum(left, right))


def most(left: Value, right: Value) -> Value:
    if isinstance(left, int) and isinstance(right, int):
        return max(left, right)
    return cast(Value, _numpy(right if isinstance(left, int) else left).maximum(left, right))


def distinct_values(value: Value) -> list[int]:
    return [value] if isinstance(value, int) else sorted(_numpy(value).unique_values(value).tolist())


def size_of(value: Value) -> Value:
    return cast(Value, abs(value))
