"""The causes of the errors that come with a learner's first class."""

import inspect
import linecache
import re
import traceback
from types import FrameType

from gridlib.learner.stopping import is_learners

NO_SELF = (
    "`{}` is a method, so Python passes it the object first. Its `def` needs `self`, and then a "
    "parameter for each argument."
)
NOT_AN_OBJECT = (
    "`{0}` is the class itself. An object is needed here, which `{0}(...)` makes. Is there one in "
    "a variable already?"
)


def cause(error: BaseException, frame: FrameType | None) -> str:
    """Why the error happened, or "" if no class is the cause. `frame` is the learner's last."""
    if isinstance(error, AttributeError) and error.name and frame:
        if _is_theirs(error.obj):
            return NOT_AN_OBJECT.format(getattr(error.obj, "__name__", ""))
        is_on_self = error.obj is frame.f_locals.get("self", frame)
        if is_on_self and inspect.isfunction(frame.f_globals.get(error.name)):
            return f"`{error.name}` is a plain function, not a method, so it needs no `self`."
    message = str(error) if isinstance(error, TypeError) else ""
    if found := re.fullmatch(r"([A-Z]\w*)\(\) takes no arguments", message):
        return f"`{found[1]}` has no method `__init__`, with two underscores on each side."
    if found := re.match(r"(\w+)\.(\w+)\(\) (takes \d+ positional|missing \d)", message):
        return _wrong_count(error, found[1], found[2], frame)
    return ""


def _wrong_count(error: BaseException, owner: str, method: str, frame: FrameType | None) -> str:
    if frame is None:  # a check made the call, with the arguments that the task gives
        return NO_SELF.format(method)
    if not _is_theirs(kind := frame.f_globals.get(owner)):
        return ""
    function = vars(kind).get(method)
    if inspect.isfunction(function) and function.__code__.co_varnames[:1] != ("self",):
        return NO_SELF.format(method)
    line = traceback.extract_tb(error.__traceback__)[-1].line or ""
    is_on_the_class = inspect.isfunction(function) and f"{owner}.{method}(" in line
    return NOT_AN_OBJECT.format(owner) if is_on_the_class else ""


def advice_on_name(name: str, frame: FrameType) -> str:
    """Where a name that Python did not find has gone, if a class explains it."""
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    if re.match(rf" *class \w+\(.*\b{name}\b", line) and name.islower():
        return "A `class` line takes no parameters. They belong in the brackets of `__init__`."
    if "self" not in frame.f_locals:
        return ""
    self = frame.f_locals["self"]
    if hasattr(self, name):
        return f"Did you mean `self.{name}`?"
    setup = getattr(type(self).__init__, "__code__", None)
    if setup and setup is not frame.f_code and name in setup.co_varnames:
        return f"It vanished when `__init__` ended. Keep it as an attribute, `self.{name}`."
    return ""


def _is_theirs(value: object) -> bool:
    """Whether this is a class with methods that the learner wrote."""
    methods = filter(inspect.isfunction, vars(value).values()) if inspect.isclass(value) else []
    files = [method.__code__.co_filename for method in methods]
    return bool(files) and all(map(is_learners, files))
