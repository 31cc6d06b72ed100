"""Running a learner's code, for the checker, the boards, tournaments and `watch` alike.

`running` makes the call, `stopping` ends one that takes too long or too much `memory`, `console`
stands in for the screen and the keyboard, and `explaining` puts a fault into words.
"""

from gridlib.learner.explaining import explain, learners_frame
from gridlib.learner.running import MAX_SECONDS, Outcome, run
from gridlib.learner.stopping import Stopped, TooBig, TooSlow, is_learners, off_the_clock

__all__ = [
    "MAX_SECONDS",
    "Outcome",
    "Stopped",
    "TooBig",
    "TooSlow",
    "explain",
    "is_learners",
    "learners_frame",
    "off_the_clock",
    "run",
]
