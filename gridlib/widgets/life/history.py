"""The generations that Back returns to, and the populations that the lab plots."""

from collections import deque

from gridlib.widgets.life.world import MAX_LISTED, Moment

MAX_STEPS_BACK = 1000
MAX_REMEMBERED = 600_000  # cells in all of the history: about 70 MB
MAX_PLOTTED = 2000


class History:
    """The present moment and as many before it as fit in a fixed amount of memory."""

    def __init__(self, now: Moment) -> None:
        self.now = now
        self.past: deque[Moment] = deque()
        self.populations = deque([now.population], MAX_PLOTTED)  # of each generation up to now
        self._remembered = 0

    def go(self, moment: Moment) -> None:
        """Make a moment the present one. `back` undoes this."""
        self.past.append(self.now)
        self._remembered += _weight(self.now)
        while len(self.past) > MAX_STEPS_BACK or (
            self._remembered > MAX_REMEMBERED and len(self.past) > 1
        ):
            self._remembered -= _weight(self.past.popleft())
        if not _follows(moment, self.now):
            self.populations.clear()
        self.populations.append(moment.population)
        self.now = moment

    def forget_last(self) -> None:
        """Have `back` pass over the moment before this one."""
        self._remembered -= _weight(self.past.pop())

    def back(self) -> None:
        undone, self.now = self.now, self.past.pop()
        self._remembered -= _weight(self.now)
        self.populations.pop()
        if not (_follows(undone, self.now) and self.populations):
            self.populations = deque([self.now.population], MAX_PLOTTED)


def _follows(moment: Moment, before: Moment) -> bool:
    return moment.generation == before.generation + 1 and moment.start is before.first


def _weight(moment: Moment) -> int:
    if not isinstance(moment.live, frozenset):
        return MAX_LISTED // 2
    return len(moment.live) + len(moment.states or ())
