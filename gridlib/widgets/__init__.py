"""Boards to click on."""

from gridlib.widgets.go.board import GoBoard
from gridlib.widgets.go.clicks import ClickBoard
from gridlib.widgets.go.lab import GoLab
from gridlib.widgets.go.puzzle import PuzzleBoard
from gridlib.widgets.go.viewer import RecordViewer
from gridlib.widgets.life.board import LifeBoard
from gridlib.widgets.life.lab import LifeLab
from gridlib.widgets.outputs import Pictured
from gridlib.widgets.watch.stepper import watch

__all__ = [
    "ClickBoard",
    "GoBoard",
    "GoLab",
    "LifeBoard",
    "LifeLab",
    "Pictured",
    "PuzzleBoard",
    "RecordViewer",
    "watch",
]
