"""The exercises' commands: `check`, `require`, `hint`, `solution`, `predict` and `load`."""

from gridlib.exercises.commands import check, hint, load, predict, require, solution

__all__ = ["check", "hint", "load", "predict", "require", "solution"]
