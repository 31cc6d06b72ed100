import math
from types import SimpleNamespace

import pytest

from gridlib import go
from gridlib.cli import main
from gridlib.course import knockout
from gridlib.course.hand_ins import HandIn
from gridlib.course.kernels import Trouble
from gridlib.widgets import RecordViewer
from tests.course.teaching import lay_out, notebook
from tools import classes

# It needs a function of the lesson's, a helper file, and a value that its own cell works out.
NOISY = """
from helpers import chatter
words = chatter() * 1000
while True:
    pass
def my_bot(game):
    print(words)
    return random_bot(game)
"""
PASSES = 'def quiet(game):\n    return "pass"\ncheck("14-my-bot", quiet)'


def test_faulty_bots_stay_out_and_the_final_can_be_replayed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(knockout, "SETUP_SECONDS", 120)  # the machine may be busy
    monkeypatch.setattr(knockout, "DEFINITION_SECONDS", 60)
    monkeypatch.chdir(tmp_path)
    classes.hand_in(tmp_path / "class/Zoë [1]", "14", {"14-my-bot": NOISY})
    classes.hand_in(tmp_path / "class/blank", "14", {})
    others = {
        "Zoë [1]/helpers.py": "def chatter():\n    return 'la '",
        "quiet/bot.ipynb": notebook(PASSES),
        "endless/bot.ipynb": notebook("def my_bot(game):\n    while True: pass"),
    }
    lay_out(tmp_path / "class", others)
    assert main(["tournament", "class"]) == 0
    assert (tmp_path / "tournament/results.txt").read_text(encoding="utf-8").splitlines() == [
        "Not in the draw",
        "  blank: no bot was handed in",
        "  endless: stopped after 3 seconds",
        "",
        "Final",
        "  Zoë [1] beat quiet, 2 to 0",
        "",
        "The winner is Zoë [1].",
    ]
    assert "RecordViewer('tournament/final-2.sgf')" in capsys.readouterr().out
    records = [go.read_sgf(f"tournament/final-{number}.sgf") for number in (1, 2)]
    assert {(r.black, r.white, r.result[0]) for r in records} == {
        ("Zoë [1]", "quiet", "B"),
        ("quiet", "Zoë [1]", "W"),
    }
    moves = records[0].replay().moves
    assert len(moves) > 10 and RecordViewer(records[0], move=len(moves)).game.moves == moves


def test_a_bye_is_announced(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(lay_out(tmp_path, {f"{name}/bot.ipynb": notebook(PASSES) for name in "abc"}))
    monkeypatch.setattr(knockout, "trials", lambda entrants, *_: entrants)
    monkeypatch.setattr(knockout, "_match", lambda pair, **_: knockout.Match(*pair, games=[]))
    assert main(["tournament", "."]) == 0
    said = capsys.readouterr().out
    assert "\n  a had a bye\nFinal" in said and said.count("bye") == 1


def player(name, trouble=None, reply=("pass",)):
    kernel = SimpleNamespace(call=lambda *_, seconds: trouble, messages=lambda: list(reply))
    return knockout.Player(knockout.Entrant(HandIn(name)), kernel)


@pytest.mark.parametrize(
    "faulty",
    [
        player("b", Trouble("the kernel died", is_fatal=True)),
        player("b", Trouble("stopped after 3 seconds", is_too_slow=True)),
        player("b", reply=["Z9"]),
        player("b", reply=[]),
    ],
)
def test_a_fault_forfeits_the_game(faulty):
    played = knockout._game(player("a"), faulty, clock=10)
    assert played.margin > 25 and played.remarks[0].startswith("b forfeited")
    assert go.parse_sgf(knockout.as_sgf(played))[0].result == "B+F"


def test_chance_plays_on_for_a_bot_whose_clock_has_run_out():
    played = knockout._game(player("a"), player("b"), clock=0)
    assert len(played.game.moves) > 10 and "ran out of time" in played.remarks[0]


@pytest.mark.parametrize("count", [2, 3, 5, 8, 60])
def test_the_draw_keeps_to_its_timetable_if_every_match_takes_all_its_time(monkeypatch, count):
    now = [0.0]
    monkeypatch.setattr(knockout, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def on_two_cores(play, pairs, label):
        now[0] += math.ceil(len(pairs) / 2) * play.keywords["seconds"]
        return [knockout.Match(*pair, games=[]) for pair in pairs]

    seeds = [knockout.Entrant(HandIn(str(number))) for number in range(count)]
    pool, timetable = SimpleNamespace(map=on_two_cores), knockout.Timetable(15, jobs=2)
    matches = [match for _, some in knockout.rounds(seeds, pool, timetable) for match in some]
    assert sorted(int(match.loser.name) for match in matches) == list(range(1, count))
    assert matches[-1][:2] == (seeds[0], seeds[1])
    assert 600 < now[0] < 900
