"""What every part of a rules file shares, and its options."""

from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, model_validator

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.names import find, fold, listing, tidy
from rollwright.rules.versions import VERSION_KEY, changed_since

Setting = bool | int | str
Number = Annotated[int, Field(ge=-limits.SHEET_NUMBER, le=limits.SHEET_NUMBER)]
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _typeable(name: str) -> str:
    try:
        return tidy(name)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


Label = Annotated[str, AfterValidator(_typeable)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, use_attribute_docstrings=True)
    stored_as: ClassVar[str] = ""
    """The part's name in defaults.toml."""

    @model_validator(mode="before")
    @classmethod
    def _keep_the_defaults_of_its_version(cls, data: Any, info: ValidationInfo) -> Any:
        if not (info.context and isinstance(data, dict)):
            return data
        return changed_since(info.context[VERSION_KEY], cls.stored_as, cls) | data


class Described(Part):
    about: str = ""
    advice: list[str] = []
    """The community's guidance. It never blocks a roll."""
    rulings: list[str] = []
    """Choices made where the community's text is silent or unclear."""


def read_truth(value: Setting) -> bool | None:
    return value if isinstance(value, bool) else _TRUTHS.get(fold(str(value))) if value not in (0, 1) else bool(value)


def read_number(name: str, value: Setting) -> int:
    try:
        number = int(str(value).replace("−", "-"))
    except ValueError:
        raise Refusal(f'{name} must be a whole number, not "{str(value)[:40]}".') from None
    if abs(number) > limits.SHEET_NUMBER:
        raise Refusal(f"{name} must be within ±{limits.SHEET_NUMBER:,}.")
    return number


class Option(Described):
    """A value that a table or a scene may change. `first_to = 3` is short for `first_to = { default = 3 }`."""

    stored_as = "option"

    default: bool | Number | str
    choices: list[Number | str] = []
    min: Number | None = None
    """Without it, a number whose default is at least 1 is a count, and starts at 1."""
    max: Number | None = None
    or_name: bool = False
    """A participant's name is a choice too."""
    ask: str = ""
    """The question that a new table is asked, where the community's text is unclear."""

    @model_validator(mode="before")
    @classmethod
    def _shorthand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"default": data}

    @model_validator(mode="after")
    def _default_is_a_choice(self) -> "Option":
        if any(isinstance(choice, str) != isinstance(self.default, str) for choice in self.choices):
            raise ValueError("The choices must be all numbers or all words, like the default. Numbers take no quotes.")
        try:
            self.read("The default", self.default)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return self

    @property
    def lowest(self) -> int | None:
        return 1 if self.min is None and isinstance(self.default, int) and self.default >= 1 else self.min

    def read(self, name: str, value: Setting) -> Setting:
        """What a user typed for this option, as a checked value."""
        if isinstance(self.default, bool):
            if (truth := read_truth(value)) is None:
                raise Refusal(f"{name} must be true or false.")
            return truth
        if self.choices or isinstance(self.default, str):
            choices = {str(choice): choice for choice in self.choices or [self.default]}
            if (choice := find(str(value), choices)) is None:
                raise Refusal(f"{name} must be {listing([*choices, *['a participant'] * self.or_name], 'or')}.")
            return choices[choice]
        number = read_number(name, value)
        if self.lowest is not None and number < self.lowest:
            raise Refusal(f"{name} must be at least {self.lowest}.")
        if self.max is not None and number > self.max:
            raise Refusal(f"{name} can be at most {self.max}.")
        return number
