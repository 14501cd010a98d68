"""`rollwright roll`."""

from typing import Annotated

from cyclopts import Parameter

from rollwright import dice
from rollwright.cli.output import printable


def roll(*expression: Annotated[str, Parameter(allow_leading_hyphen=True)]) -> None:
    """Roll dice, with no table.

    Parameters
    ----------
    expression
        Such as 2d6+1, 4d6kh3, d20 adv, or a bare 20. Words after the dice are a label.
    """
    print(printable(str(dice.roll(" ".join(expression)))))
