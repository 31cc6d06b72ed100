from gridlib import go
from gridlib.exercises.lessons import lesson13
from tests.go.play import random_game
from tests.notebooks.every_notebook import TestRunAll, in_kernel  # noqa: F401
from tests.notebooks.leftover_names import TestLeftoverNames  # noqa: F401
from tests.widgets.go.user import press


@in_kernel
def test_its_reader_is_the_packages(lesson):
    assert (lesson.MOVE, lesson.COLORS) == (lesson13.MOVE, lesson13.COLORS)
    for game in (lesson.game, random_game(3, 30, 5)):
        text = go.to_sgf(game)
        ours = lesson.replay(text, game.position.shape)
        assert ours.moves == go.parse_sgf(text)[0].replay().moves == game.moves
    assert go.parse_sgf(lesson13.write_sgf(lesson.game))[0].replay().moves == lesson.game.moves
    assert lesson.forked == lesson13.FORKED


@in_kernel
def test_the_opening_viewer_goes_back_to_the_real_move(lesson):
    viewer = lesson.RecordViewer(lesson.record, move=36)
    viewer.click("K10")
    press(viewer, "b", "ArrowRight")
    assert viewer.position.name(viewer.game.moves[-1].point) == "P10"


def test_a_legacy_encoding_is_guessed_with_a_note_or_can_be_named():
    data = "(;PB[本因坊秀策];B[aa])".encode("shift_jis")
    assert "encoding=" in go.parse_sgf(data)[0].notes[0]
    assert go.parse_sgf(data, encoding="shift_jis")[0].black == "本因坊秀策"


@in_kernel
def test_the_numbers_in_its_prose(lesson):
    assert 25 - len(lesson.short.position.stones(go.EMPTY)) == 4
    assert lesson13.captures(lesson.short) == {5: 1}
    assert lesson13.write_sgf(lesson.short) == "(;SZ[5];B[cb];W[ca];B[ba];W[dc];B[da])"
    assert (len(lesson.game.moves), len(lesson13.captures(lesson.game))) == (211, 7)
    assert [lesson13.count_endings(text) for text in (lesson.text, lesson.forked)] == [1, 2]
    assert (len(lesson.broken.notes), len(lesson.broken.line())) == (2, 3)


@in_kernel
def test_what_it_says_about_the_plots(lesson):
    positions = lesson.game.positions
    for color in (go.BLACK, go.WHITE):
        assert all(28 <= len(go.groups(p, color)) <= 40 for p in positions[130::5])
    assert all(2.8 < lesson13._average_liberties(p) < 4.2 for p in positions[30::5])
