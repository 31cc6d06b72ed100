"""Golly as an independent judge of the engines, the readers and the writers."""

import subprocess

import pytest

from gridlib import life

SOUP = life.shift(life.soup(23, 14, seed=5), 3, 1)


@pytest.fixture
def golly(bgolly, tmp_path):
    def run(text, n, output="out.rle", algorithm="QuickLife"):
        (tmp_path / "in").write_text(text, encoding="utf-8")
        command = [bgolly, "-a", algorithm, "-m", str(n), "-i", str(n or 1), "-o", output, "in"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return tmp_path / output

    return run


def shape(path):
    """The cells of bgolly's RLE, which does not say where in the world they are."""
    return life.normalize(life.parse(path.read_text(encoding="utf-8").replace(":", " #")).cells)


@pytest.mark.parametrize("rule", life.RULES)
def test_named_rules_on_the_plane(golly, rule):
    result = golly(life.to_rle(life.Pattern(SOUP, rule)), 70)
    assert life.read(result).rule == life.Rule.parse(rule)
    assert shape(result) == life.normalize(life.advance(SOUP, 70, rule))


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("size", [(26, 15), (31, 20), (65, 17)])
def test_edges_and_placing(golly, size, wrap):
    placed = life.to_rle(life.Pattern(SOUP, edges=life.Edges(*size, wrap)))
    centred = placed.partition("\n")[2]
    for text in (placed, centred):
        found = life.parse(text)
        assert shape(golly(text, 60)) == life.normalize(life.advance(found, 60, edges=found.edges))


def test_golly_reads_our_plaintext(golly):
    cells = SOUP | {(0, 20)}
    for pattern in (cells, life.Pattern(cells, name="Soup", author="Chance", comments=("3o!",))):
        assert shape(golly(life.to_plaintext(pattern), 0)) == life.normalize(cells)


@pytest.mark.parametrize("output", ["out.mc", "out.mc.gz"])
def test_we_read_gollys_macrocells_in_their_place(golly, output):
    result = golly(life.to_rle(SOUP), 2**14, output, "HashLife")
    assert life.read(result).cells == life.advance(SOUP, 2**14)


def test_a_gun_saved_by_golly_with_too_many_cells_to_list(golly):
    gun = life.pattern("gosper-gun")
    found = life.read(golly(life.to_rle(gun), 2**40, "out.mc", "HashLife"))
    assert life.population(found.cells, 2**60 - 2**40) == 192_153_584_101_141_204


def test_golly_places_our_macrocell_where_it_places_our_rle(golly):
    texts = [write(SOUP) for write in (life.to_macrocell, life.to_rle)]
    for text in texts:
        assert life.read(golly(text, 5, "out.mc", "HashLife")).cells == life.advance(SOUP, 5)


def test_a_timeline_opens_at_its_first_frame(bgolly, tmp_path):
    (tmp_path / "in").write_text(life.to_rle(SOUP), encoding="utf-8")
    command = [bgolly, *["-a", "HashLife", "-t", "-m", "8", "-i", "4", "-o", "out.mc", "in"]]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    found = life.read(tmp_path / "out.mc")
    assert found.cells == SOUP and "timeline" in found.notes[0]
