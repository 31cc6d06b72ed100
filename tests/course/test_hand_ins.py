import zipfile
from contextlib import suppress

import pytest

from gridlib.course import hand_ins, listing
from tests.course.editing import code, verdict
from tests.course.teaching import lay_out, notebook, zipped

ONE = notebook(code("a", 'check("01-shift", f)', verdict("01-shift", "passed")))
TWO = notebook(code("a", 'check("02-frames", f)', verdict("02-frames", "passed")))
BLANK = notebook('check("09-play", f)')
NOTES = notebook("print('for Monday')")
UUID = "0f9a41c2-77aa-4bb0-9d3e-5c1e2f3a4b5c"

# Each is what was handed in, and then the files that each learner is found to have.
LAYOUTS = {
    "a folder each": (
        {"ana/1.ipynb": ONE, "ana/my_go.py": "", "Ben/week/1.ipynb": ONE, "cy/": ""},
        {"ana": ["1.ipynb", "my_go.py"], "Ben": ["week/1.ipynb"], "cy": []},
    ),
    "a ZIP each": (
        {"ana.zip": zipped({"1.ipynb": ONE}), "ben.ZIP": zipped({"w\\1.ipynb": ONE}), "cy.zip": ""},
        {"ana": ["1.ipynb"], "ben": ["w/1.ipynb"], "cy": []},
    ),
    "a notebook each": (
        {"ana.ipynb": ONE, "ana_my_go.py": "", "ana_b.ipynb": ONE, "ana_b-my_go.py": ""},
        {"ana": ["ana.ipynb", "my_go.py"], "ana_b": ["ana_b.ipynb", "my_go.py"]},
    ),
    "Canvas": (
        {
            "doejane_101_9001_01-life-1.ipynb": ONE,
            "doejane_101_9002_my_go-2.py": "",
            "doejane_LATE_102_9003_hw_1_2_final.ipynb": ONE,
            "o_neil_late_103_9004_life-and-go.zip": zipped({"1.ipynb": ONE}),
            "roe_104_text.html": "",
            "model.ipynb": NOTES,
        },
        {
            "doejane (101)": ["01-life-1.ipynb", "my_go-2.py"],
            "doejane (102)": ["hw_1_2_final.ipynb"],
            "o_neil": ["life-and-go.zip/1.ipynb"],
            "roe": ["text.html"],
        },
    ),
    "Moodle": (
        {
            "Zoë Li_11_assignsubmission_file_/1.ipynb": ONE,
            "Zoë Li_11_assignsubmission_onlinetext_/onlinetext.html": "",
            "柯洁_12_assignsubmission_file/w/1.ipynb": ONE,
            "Cy D_13_assignsubmission_file_1.ipynb": ONE,
            "Cy D_13_assignsubmission_file_my_go.py": "",
        },
        {
            "Cy D": ["1.ipynb", "my_go.py"],
            "Zoë Li": ["1.ipynb", "onlinetext.html"],
            "柯洁": ["w/1.ipynb"],
        },
    ),
    "one learner from Moodle": ({"Al_1_assignsubmission_file/1.ipynb": ONE}, {"Al": ["1.ipynb"]}),
    "dated names": (
        {"ana/hw_2026_10_a.ipynb": ONE, "ben/hw_2026_10_a.ipynb": ONE},
        {"ana": ["hw_2026_10_a.ipynb"], "ben": ["hw_2026_10_a.ipynb"]},
    ),
    "the browser edition's download": (
        {"1.ipynb": ONE, "2.ipynb": TWO, "kept/a.json": "", "__MACOSX/._1.ipynb": ""},
        {"work": ["1.ipynb", "2.ipynb", "kept/a.json"]},
    ),
    "a renamed copy in a workbook": (
        {"1.ipynb": ONE, "mine.ipynb": ONE, ".editions.json": "{}"},
        {"work": ["1.ipynb", "mine.ipynb"]},
    ),
    "lessons tidied into subfolders": (
        {"9.ipynb": BLANK, "life/1.ipynb": ONE, "old/1.ipynb": ONE, ".editions.json": "{}"},
        {"work": ["9.ipynb", "life/1.ipynb", "old/1.ipynb"]},
    ),
    "the same, with no record": (
        {"1.ipynb": ONE, "done/2.ipynb": TWO, "done/9.ipynb": BLANK},
        {"work": ["1.ipynb", "done/2.ipynb", "done/9.ipynb"]},
    ),
    "a teacher's notes and exercises": (
        {"notes.ipynb": NOTES, "exercises/a.py": "", "ana/1.ipynb": ONE, "cy/": ""},
        {"ana": ["1.ipynb"], "cy": []},
    ),
    "a teacher's copy of a lesson": (
        {"09-liberties-and-capture.ipynb": BLANK, "ana/1.ipynb": ONE, "cy/": ""},
        {"ana": ["1.ipynb"], "cy": []},
    ),
    "a notebook that came by mail": (
        {"dee.ipynb.txt": ONE, "ana/1.ipynb": ONE, "cy/": ""},
        {"ana": ["1.ipynb"], "cy": [], "dee": ["dee.ipynb.txt"]},
    ),
}


def found(source, **options):
    notes = []
    with hand_ins.find(source, notes, **options) as everyone:
        assert all(path.is_file() for one in everyone for path in one.files.values())
        return {one.learner: sorted(map(str, one.files)) for one in everyone}, notes


@pytest.mark.parametrize("packing", ["folder", "ZIP", "ZIP of the folder", "unzipped twice over"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_whose_work_is_which(tmp_path, layout, packing):
    files, expected = LAYOUTS[layout]
    if packing in ("ZIP of the folder", "unzipped twice over"):
        files = {f"work/{name}": content for name, content in files.items()}
    if "ZIP" in packing:
        source = lay_out(tmp_path, {"work.zip": zipped(files)}) / "work.zip"
    else:
        source = lay_out(tmp_path / "work", files)
    assert list(found(source)[0].items()) == list(expected.items())


def test_per_file_makes_each_notebook_a_learner(tmp_path):
    lay_out(tmp_path, {"ana.ipynb": ONE, "late/ben.ipynb": TWO})
    assert list(found(tmp_path, per_file=True)[0]) == ["ana", "late/ben"]


def test_per_file_overrules_names_that_look_like_canvas(tmp_path):
    lay_out(tmp_path, {"lesson_1_2_ana.ipynb": ONE, "lesson_1_2_ben.ipynb": ONE})
    assert list(found(tmp_path, per_file=True)[0]) == ["lesson_1_2_ana", "lesson_1_2_ben"]


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=target.is_dir())
    if not path.is_symlink():
        pytest.skip("this account cannot make links")


@pytest.mark.parametrize(
    "name, target",
    [
        ("ben/work", "ana"),
        ("ben/1.ipynb", "ana/1.ipynb"),
        ("ben/up", "."),
        ("abe", "ana"),
        ("abe", "."),
        ("ben/loop", "ben/loop"),
    ],
)
def test_a_link_to_a_classmates_work_earns_nothing(tmp_path, name, target):
    lay_out(tmp_path, {"ana/1.ipynb": ONE, "ben/2.ipynb": TWO})
    link(tmp_path / name, tmp_path / target)
    learners, (note,) = found(tmp_path)
    assert learners.pop("abe", []) == [] and note.startswith(f"{name}: skipped")
    assert learners == {"ana": ["1.ipynb"], "ben": ["2.ipynb"]}
    assert found(tmp_path / "ben")[0] == {"ben": ["2.ipynb"]}


def test_a_teacher_may_link_to_each_learners_folder(tmp_path):
    lay_out(tmp_path, {"home/ana/course/1.ipynb": ONE, "class/ben/1.ipynb": ONE})
    link(tmp_path / "class/ana", tmp_path / "home/ana/course")
    assert found(tmp_path / "class") == ({"ana": ["1.ipynb"], "ben": ["1.ipynb"]}, [])


@pytest.mark.parametrize("name", ["../out.py", "a/../../out.py", "..\\out.py", "{}/out.py"])
def test_a_zip_cannot_write_outside_its_scratch_folder(tmp_path, name):
    archive = zipped({"1.ipynb": ONE, name.format(tmp_path): ""})
    lay_out(tmp_path, {"work.zip": archive, "scratch/": ""})
    lister = listing.Lister(tmp_path / "scratch", notes := [])
    folder = lister.unpack(tmp_path / "work.zip", 10**6)
    assert [path.name for path in folder.iterdir()] == ["1.ipynb"]
    assert not list(tmp_path.rglob("out.py")) and "leads outside" in notes[0]


def test_a_zip_past_the_limit_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_CLASS_BYTES", 2_000_000)
    monkeypatch.delattr(zipfile.ZipFile, "extract")
    lay_out(tmp_path, {"work.zip": zipped({"1.ipynb": ONE, "zeros": bytes(2_000_000)})})
    with pytest.raises(ValueError, match="work.zip: unpacked, it is over the limit of 2 MB"):
        found(tmp_path / "work.zip")


def test_one_learners_huge_or_damaged_zip_costs_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_LEARNER_BYTES", 1_000_000)
    good, huge = zipped({"1.ipynb": ONE}), zipped({"1.ipynb": bytes(1_000_001)})
    lay_out(tmp_path, {"ana.zip": huge, "ben.zip": good[:-30], "cy.zip": good})
    learners, (too_big, damaged) = found(tmp_path)
    assert learners == {"ana": [], "ben": [], "cy": ["1.ipynb"]}
    assert "limit of 1 MB" in too_big and "cut short" in damaged


def test_a_name_that_macos_zipped_keeps_its_accents(tmp_path):
    plain = zipped({"Zo__/1.ipynb": ONE, "Al/1.ipynb": ONE})
    lay_out(tmp_path, {"work.zip": plain.replace(b"Zo__", "Zoë".encode())})
    assert list(found(tmp_path / "work.zip")[0]) == ["Al", "Zoë"]


@pytest.mark.parametrize(
    "right, others",
    [
        ("my_go.py", ["my_go-2.py", "old/my_go.py"]),
        ("my_go-10.py", ["my_go-2.py", "my_go_old.py"]),
        (f"my_go-1-{UUID}.py", ["my_life.py"]),
        ("work/Ana_My_Go (2).py.txt", ["test_my_go.py", "my_goal.py"]),
    ],
)
def test_a_renamed_file_is_found(tmp_path, right, others):
    lay_out(tmp_path, dict.fromkeys([*others, right], ""))
    assert str(hand_ins.workbook(tmp_path, []).file_called("my_go.py")) == right
