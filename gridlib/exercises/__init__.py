"""The exercises' commands: `check`, `require`, `hint`, `solution` and `predict`."""

from gridlib.exercises.commands import check, hint, predict, require, solution

__all__ = ["check", "hint", "predict", "require", "solution"]
