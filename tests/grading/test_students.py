"""One mark for each student, through the real command."""

import csv
import json
import random
import shutil
import zipfile

import pytest

from gamesim_gui import api
from gamesim_gui.cli.main import main
from gamesim_gui.grading import archives
from tests.support import DATA, LEGAL_TRACE

CLASS = DATA / "submissions" / "class"
RIGHT, WRONG = "Stay: 331/1000\nSwitch: 669/1000\n", "Stay: 331/1000\nSwitch: 510/1000\n"
CAUSES = {
    "Student 03": "Likely mistake: ties go to the lower-numbered team",
    "Student 04": "team 2 had 0 and point 8 is worth 2, so its score should be 2, not 1",
    "Student 07": "Big money from I: 7.0%; it should be 3.22%",
    "Student 08": "Likely mistake: the walls stop a disk",
    "Student 11": "Switching won 51%; it should win 66.7%. Likely mistake: switching picks again at random",
    "Student 12": "Switching won 76%; it should win 66.7%",
}


@pytest.fixture
def grade(capsys):
    def run(game, *arguments):
        status = main(["grade", game, *map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return status, {
            each["student"]: each for each in json.loads(printed.out)
        } if printed.out else printed.err

    return run


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("game", ["jai-alai", "plinko", "monty-hall"])
def test_the_twelve_students_get_their_marks_and_no_false_cause(grade, tmp_path, game):
    expected = {
        each["student"]: each["verdict"]
        for each in json.loads((CLASS / "expected.json").read_text())
        if each["game"] == game
    }
    status, found = grade(game, CLASS / game)
    assert (status, {name: each["verdict"] for name, each in found.items()}) == (1, expected)
    for name in found.keys() & CAUSES:
        assert CAUSES[name] in found[name]["words"]
        assert ("Likely mistake" in found[name]["words"]) == ("Likely mistake" in CAUSES[name])
    assert grade(game, shutil.make_archive(tmp_path / "a", "zip", CLASS, game)) == (status, found)


@pytest.mark.parametrize("in_a_zip", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("group 4/out.txt", "group 5/deep/out.txt", ["group 4", "group 5"]),
        ("Ann_Lee_401_assignsubmission_file_/a.txt", "Bo_402_assignsubmission_file_a.txt", ["Ann_Lee", "Bo"]),
        ("ann_5101_88201_out.txt", "bo_LATE_5102_88202_my_out.txt", ["ann", "bo"]),
        ("ann_late_5101_88201_out.txt", "ann_5102_88202_out.txt", ["ann (5101)", "ann (5102)"]),
        ("group 4.txt", "group 5.log", ["group 4", "group 5"]),
    ],
)
def test_each_layout_names_its_students(grade, tmp_path, first, second, names, in_a_zip):
    files = {first: RIGHT, second: WRONG, ".DS_Store": "1 2 3", "__MACOSX/._a.txt": WRONG}
    source = zipped(tmp_path / "a.zip", files) if in_a_zip else write(tmp_path, files)
    assert {name: each["verdict"] for name, each in grade("monty-hall", source)[1].items()} == dict(
        zip(names, ["passes", "fails"], strict=True)
    )


def test_a_students_files_decide_together(grade, tmp_path):
    files = {
        "a/out.txt": RIGHT,
        "a/program.py": "stay_wins = 0\nswitch_wins = 0\ngames = 1000",
        "a/notes.txt": "It took me 2 hours.",
        "b/out.txt": RIGHT,
        "b/more.txt": "Stay: 33%\nSwitch: 67%",
        "c/out.txt": WRONG,
        "c/more.txt": "Stay: 33%\nSwitch: 67%",
        "d/report.pdf": RIGHT,
    }
    zipped(tmp_path / "e.zip", {"lab/out.txt": RIGHT, "lab/plot.png": ""})
    (tmp_path / "f.zip").write_text("not a zip")
    status, found = grade("monty-hall", write(tmp_path, files))
    assert (status, [found[name]["verdict"] for name in "abcdef"]) == (
        2,
        ["passes", "unreadable", "fails", "unreadable", "passes", "unreadable"],
    )
    assert {each["file"]: each["reason"] for each in found["a"]["skipped"]} == {
        "program.py": "source code",
        "notes.txt": "no results",
    }
    assert found["d"]["words"] == "No results were found. Skipped: report.pdf (a document)."


def test_a_students_files_share_one_level(grade, tmp_path):
    unlucky = "Switch: 6800/10000"  # by itself, p = 0.005
    files = {"a/1.txt": unlucky, "b/1.txt": unlucky, "b/2.txt": RIGHT, "b/3.txt": RIGHT}
    assert [each["verdict"] for each in grade("monty-hall", write(tmp_path, files))[1].values()] == [
        "fails",
        "passes",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "How many games? Debug (1=yes, 0=no)? " + LEGAL_TRACE,
        "Games: 1 " + LEGAL_TRACE,
        LEGAL_TRACE.replace("\n", "   queue: [3, 4, 5, 6, 7, 8]\n"),
        LEGAL_TRACE
        + "Final scores:\n"
        + "".join(f"Team {team}: {7 * (team == 7)}\n" for team in range(1, 9)),
    ],
)
def test_a_trace_is_found_among_prompts_queues_and_scores(grade, tmp_path, text):
    (found,) = grade("jai-alai", write(tmp_path, {"a.txt": text}))[1].values()
    assert [each["verdict"] for each in found["findings"]] == ["legal"]


def verdicts_of(found):
    return {name: each["verdict"] for name, each in found[1].items()}


def test_results_that_cannot_be_reached_or_counted_are_never_skipped(grade, tmp_path):
    log = "".join(f"Game {n}: it went {'well' if n % 2 else 'badly'}\n" for n in range(1, 61))
    files = {"a/ok.txt": RIGHT, "a/log.txt": log, "b/ok.txt": RIGHT, "b/more.7z": "7z"}
    assert verdicts_of(grade("monty-hall", write(tmp_path, files))) == {"a": "unreadable", "b": "unreadable"}


def test_a_table_past_the_limits_costs_only_its_own_student_a_verdict(grade, tmp_path):
    table = "Name,Stay wins,Stay games\nAnn,3,10" + "\n" * 100_001 + "Bo,3,10"
    found = grade("monty-hall", write(tmp_path, {"a.txt": RIGHT, "b.csv": table}))
    assert verdicts_of(found) == {"a": "passes", "b": "unreadable"}


def test_a_students_zip_is_opened_inside_a_classs_zip_inside_a_folder(grade, tmp_path):
    own = zipped(tmp_path / "own.zip", {"out.txt": WRONG}).read_bytes()
    folder = "Student 01_1_assignsubmission_file_"
    (tmp_path / "term").mkdir()
    zipped(tmp_path / "term" / "class.zip", {f"{folder}/ok.txt": RIGHT, f"{folder}/own.zip": own})
    assert verdicts_of(grade("monty-hall", tmp_path / "term")) == {"Student 01": "fails"}


def test_canvas_names_are_known_only_where_canvas_would_give_them(grade, tmp_path):
    files = {
        "student_one_14_904_out.txt": RIGHT,
        "studenttwo_15_text.html": "",
        "c/run_1000_2_out.txt": WRONG,
    }
    assert verdicts_of(grade("monty-hall", write(tmp_path, files))) == {
        "c": "fails",
        "student_one": "passes",
        "studenttwo": "unreadable",
    }


def test_results_that_were_pasted_into_the_page_are_read(grade, tmp_path):
    page = "<html><body><p>" + WRONG.replace(" ", "&nbsp;").replace("\n", "<br>") + "</p></body></html>"
    files = {
        "A_1_assignsubmission_file_/a.txt": RIGHT,
        "A_1_assignsubmission_onlinetext_/onlinetext.html": page,
    }
    assert verdicts_of(grade("monty-hall", write(tmp_path, files))) == {"A": "fails"}


def test_dated_names_are_not_taken_for_one_canvas_student(grade, tmp_path):
    files = {"lab4_2026_01_a.txt": RIGHT, "lab4_2026_02_b.txt": WRONG}
    expected = {"lab4_2026_01_a": "passes", "lab4_2026_02_b": "fails"}
    assert verdicts_of(grade("monty-hall", write(tmp_path, files))) == expected


@pytest.mark.parametrize("row", ["1{number}7: 312", "Team {letter} won 3126 games"])
def test_a_legal_trace_does_not_excuse_counts_that_are_not_understood(grade, tmp_path, row):
    text = LEGAL_TRACE + "".join(
        row.format(number=at, letter=letter) + "\n" for at, letter in enumerate("ABCDEFGH")
    )
    assert verdicts_of(grade("jai-alai", write(tmp_path, {"a.txt": text}))) == {"a": "unreadable"}


def test_feedback_says_when_nothing_was_tested_and_when_numbers_were_shifted(gamesim, tmp_path):
    skewed = "".join(
        f"Bin {at}: {count}\n" for at, count in enumerate([6, 26, 76, 151, 217, 220, 171, 96, 37])
    )
    write(tmp_path / "class", {"a.txt": "Slot E\nBig money: 1 of 5", "b.txt": f"Slot E\n{skewed}"})
    printed = gamesim("grade", "plinko", "class", "--feedback", "notes", status=1).stdout
    assert "a: unchecked" in printed
    assert "too little here to catch most" in (tmp_path / "notes" / "a feedback.txt").read_text()
    assert (
        "Its numbering starts at 0, and that used here at 1."
        in (tmp_path / "notes" / "b feedback.txt").read_text()
    )


def test_a_listing_is_not_taken_for_a_trace():
    with pytest.raises(api.InputError, match="no game found"):
        api.check_trace(next(CLASS.glob("jai-alai/*01*/run2.txt")).read_text())


def test_the_gradebook_and_the_feedback(gamesim, tmp_path):
    write(tmp_path, {"=Ann.txt": RIGHT, "Bo.txt": WRONG})
    command = ("grade", "monty-hall", ".", "--csv", "marks.csv", "--feedback", "notes")
    said = " ".join(gamesim(*command, status=1).stdout.split())
    assert "2 students: passes (1), fails (1)." in said
    assert "by luck" not in said
    rules = f"Monty Hall: {api.MontyHall().describe()}"
    with (tmp_path / "marks.csv").open(newline="") as rows:
        assert [[*row[:2], *row[3:]] for row in csv.reader(rows)] == [
            ["Student", "Verdict", "ID", "By hand", "Rules"],
            ["'=Ann", "passes", "", "", rules],
            ["Bo", "fails", "", "", rules],
        ]
    feedback = (tmp_path / "notes" / "Bo feedback.txt").read_text()
    assert ("Switching won 51%; it should win 66.7%." in feedback, rules in feedback) == (True, True)
    assert " ".join(gamesim(*command, status=1).stdout.split()) == said


@pytest.mark.parametrize("edited", ["marks.csv", "notes/Bo feedback.txt", "class/Ann.txt"])
def test_grading_again_replaces_nothing_without_force(gamesim, tmp_path, edited):
    def outputs():
        return [
            path.read_bytes() for path in (tmp_path / "marks.csv", *sorted((tmp_path / "notes").iterdir()))
        ]

    write(tmp_path / "class", {"Ann.txt": WRONG, "Bo.txt": WRONG})
    command = ("grade", "monty-hall", "class", "--csv", "marks.csv", "--feedback", "notes")
    gamesim(*command, status=1)
    (tmp_path / edited).write_bytes((tmp_path / edited).read_bytes().replace(b"51", b"52"))
    before = outputs()
    assert "--force" in gamesim(*command, status=2).stderr
    assert outputs() == before
    gamesim(*command, "--force", status=1)
    assert outputs() != before


def test_a_student_who_cannot_be_read_is_told_what_to_print(gamesim, tmp_path):
    write(tmp_path / "class", {"a.txt": "Stay: 33%\nSwitch: 67%", "b.txt": RIGHT})
    gamesim("grade", "monty-hall", "class", "--feedback", "notes", status=2)
    told = ["outcome,count,of" in (tmp_path / "notes" / f"{name} feedback.txt").read_text() for name in "ab"]
    assert told == [True, False]


@pytest.mark.parametrize(
    ("game", "text", "verdict", "said"),
    [
        (
            "monty-hall",
            "Stay: 3 of 8\nSwitch: 5 of 8",
            "unchecked",
            "Checked: 8 counted games for stay and 8 counted games for switch. That could have missed",
        ),
        ("monty-hall", "Stay: 3320 of 10000", "unchecked", "cannot show: switching picks again"),
        (
            "plinko",
            "Slot E\nBig money: 22600 of 100000",
            "passes",
            "100,000 counted disks, from only slot E.",
        ),
        (
            "monty-hall",
            "Stay: 20 of 60\nSwitch: 41 of 60",
            "passes",
            "could have missed: switching picks again",
        ),
        ("monty-hall", "Stay: 331\nSwitch: 669", "passes", "taken to come from the same 1,000 games"),
        (
            "jai-alai",
            "Games: 60\nWins: [10, 9, 8, 8, 6, 6, 6, 7]",
            "unchecked",
            "the points never double (about",
        ),
        # Its winner ends on 8, and it has no tie.
        (
            "jai-alai",
            LEGAL_TRACE,
            "unchecked",
            "1 traced game. That could have missed: it needs more than 7 to win; ties",
        ),
    ],
)
def test_a_student_with_no_fault_is_told_what_was_checked_assumed_and_missed(
    grade, tmp_path, game, text, verdict, said
):
    status, found = grade(game, write(tmp_path, {"a.txt": text}))
    assert (status, found["a"]["verdict"]) == (0, verdict)
    assert said in found["a"]["words"]


@pytest.mark.parametrize(
    ("students", "said"), [(49, ""), (50, " About 1 of 50 correct programs may fail by luck.")]
)
def test_false_alarms_are_mentioned_once_one_is_expected(gamesim, tmp_path, students, said):
    printed = gamesim(
        "grade", "monty-hall", write(tmp_path, {f"{at}.txt": RIGHT for at in range(students)})
    ).stdout
    assert printed.endswith(f"passes ({students}).{said}\n")


def test_a_clean_table_must_be_whole_and_then_notes_beside_it_do_not_count(grade, tmp_path):
    whole = "outcome,count,of\n0 right,2470,10000\n1 right,5010,10000\n2 right,2520,10000\n"
    notes = "My first try had a bug:\n[100, 100, 9800]"
    files = {
        "a/out.txt": whole,
        "a/copy.csv": whole,
        "a/notes.txt": notes,
        "a/README.md": "outcome,count,of\n0 right,1,10000",
        "b/out.txt": whole.rpartition("2 r")[0],
    }
    found = grade("plinko", write(tmp_path, files), "--no-walls", "--rows", 2)
    assert verdicts_of(found) == {"a": "passes", "b": "unreadable"}
    assert (
        "Checked: 10,000 counted" in found[1]["a"]["words"],
        "rows are missing" in found[1]["b"]["words"],
    ) == (True, True)
    assert [each["file"] for each in found[1]["a"]["skipped"]] == ["README.md", "notes.txt"]


def test_a_readme_is_never_a_source_of_counts(grade, tmp_path):
    table = "outcome,count,of\nstay,3333,10000\nswitch,6667,10000"
    files = {"a/README.md": table, "a/out.txt": WRONG, "b/README.md": table, "c/readme-lab/out.txt": table}
    found = grade("monty-hall", write(tmp_path, files))
    assert verdicts_of(found) == {"a": "fails", "b": "unreadable", "c": "passes"}
    assert "counts are not taken from a README" in str(found[1]["b"]["skipped"])


def test_what_the_grader_assumed_is_said(grade, tmp_path):
    _, found = grade(
        "plinko", write(tmp_path, {"a.txt": "Big money: 12.1%"}), "--slot", "C", "--trials", 1000
    )
    assert "taken to be from slot C. It gives no total, and 1,000 was assumed." in found["a"]["words"]


def test_a_students_attempts_are_told_apart(grade, tmp_path):
    files = {
        f"Lab_ann_attempt_2027-01-0{day}-10-15-00_out.txt": text for day, text in ((1, WRONG), (2, RIGHT))
    }
    assert grade("monty-hall", write(tmp_path, files))[1]["ann"]["words"].startswith("attempt 2027-01-01")


def test_what_is_not_a_programs_output_is_skipped(grade, tmp_path):
    script = "stay = 0; switch = 0; games = 1000"
    write(
        tmp_path,
        {"a/out.txt": RIGHT, "a/sim.awk": script, "a/sim": f"#!/bin/sh\n{script}", "b/out.txt": RIGHT},
    )
    for name in ("a/a.out", "a/~$out.xlsx", "~$marks.xlsx", "b/out.xls"):
        (tmp_path / name).write_bytes(b"\x7fELF\x02\x01\x01" + bytes(range(256)) + b"stay 5 switch 7")
    found = grade("monty-hall", tmp_path)
    assert verdicts_of(found) == {"a": "passes", "b": "unreadable"}
    assert (len(found[1]["a"]["skipped"]), "Save it as .xlsx" in found[1]["b"]["words"]) == (4, True)


CANVAS_PAGE = (
    "<html><head><title>Lab: 10 doors, 5 wins</title></head><body><h1>Lab: 10 doors, 5 wins</h1>{}</body>"
)
ATTEMPT = "attempt_2027-01-02-10-15-00"
METADATA = """---
submission_2001:
  :submitters:
  - :name: Ann O'Lee
    :sid: '0042'
    :email: a@example.org
  :history:
  - :submitters:
    - :name: Earlier
submission_2002:
  :submitters:
  - :name: Bo
    :sid:
  - :name: "Cy: the second"
    :sid: B7
  :score: 0.0
"""


@pytest.mark.parametrize("in_a_zip", [False, True])
@pytest.mark.parametrize(
    ("files", "students"),
    [
        (
            {
                "anon_51_882_out.txt": RIGHT,
                "LATE_anon_51_883_b.txt": RIGHT,
                "LATE_anon_52_884_out.txt": WRONG,
            },
            {"anon (51)": "51", "anon (52)": "52"},
        ),
        (
            {"ann_51_text.html": CANVAS_PAGE.format(RIGHT), "bo_52_text.html": CANVAS_PAGE.format(WRONG)},
            {"ann": "51", "bo": "52"},
        ),
        (
            {
                f"Lab_4_ann_lee_{ATTEMPT}_out.txt": RIGHT,
                f"Lab_4_ann_lee_{ATTEMPT}.txt": "Name: Ann\nCurrent Grade: 0\nStay wins: 12",
                f"Lab_4_bo_lee_{ATTEMPT}_out.txt": WRONG,
            },
            {"ann_lee": "ann_lee", "bo_lee": "bo_lee"},
        ),
        (
            {
                "export/submission_2001/out.txt": RIGHT,
                "export/submission_2002/out.txt": WRONG,
                "export/submission_metadata.yml": METADATA,
            },
            {"Ann O'Lee": "0042", "Bo, Cy: the second": "B7"},
        ),
    ],
    ids=["anonymous Canvas", "Canvas's page", "Blackboard", "Gradescope"],
)
def test_each_download_has_its_real_students_and_their_ids(grade, tmp_path, files, students, in_a_zip):
    _, found = grade("monty-hall", zipped(tmp_path / "a.zip", files) if in_a_zip else write(tmp_path, files))
    assert {name: each["id"] for name, each in found.items()} == students
    assert [found[name]["verdict"] for name in students] == ["passes", "fails"]


@pytest.mark.parametrize(
    ("offset", "value", "said"),
    [(9, 0, "The results fit"), (8, 1, "has a password"), (10, 9, "Deflate64"), (16, 0, "damaged")],
    ids=["no mark of UTF-8", "encrypted", "method", "checksum"],
)
def test_a_zips_entry_keeps_its_name_and_gets_its_own_cause(grade, tmp_path, offset, value, said):
    data = bytearray(zipped(tmp_path / "a.zip", {"Zoé.txt": RIGHT}).read_bytes())
    data[data.index(b"PK\x01\x02") + offset] = value
    if offset == 9:
        data[7] = 0  # the entry's own header has the same flag
    (tmp_path / "a.zip").write_bytes(data)
    assert said in grade("monty-hall", tmp_path / "a.zip")[1]["Zoé"]["words"]


def test_a_zip_past_the_limits_is_refused_unread(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_ZIP_BYTES", 2**20)
    status, said = grade("monty-hall", zipped(tmp_path / "a.zip", {"a.txt": "0" * 2**20, "b.txt": RIGHT}))
    assert (status, "more than the limit of 20,000 files, or 1 MB" in said) == (2, True)


def test_source_code_gets_no_verdict_from_fit(gamesim, tmp_path):
    write(tmp_path, {"program.py": "stay_wins = 0\nswitch_wins = 0\ngames = 1000"})
    assert "it is source code" in gamesim("fit", "monty-hall", "program.py", status=2).stderr


def test_a_student_charts_their_own_results(gamesim, tmp_path):
    gamesim("fit", "monty-hall", "-", "--chart", "mine.svg", stdin=WRONG, status=1)
    drawn = (tmp_path / "mine.svg").read_text("utf-8")
    assert all(text in drawn for text in ("Switch", "51.0%", "33.1%", "Exact"))


def dropped(step, right=0.5):
    """Return a student's output for disks from slot C, whose moves are `step` half bins long."""
    coins, bins = random.Random(1), [0] * 9
    for _ in range(5000):
        x = 4
        for _ in range(12):
            x = 16 - abs(16 - abs(x + (step if coins.random() < right else -step)))
        bins[x // 2] += 1
    return f"Slot C: {bins}"


@pytest.mark.parametrize(
    ("rules", "text", "mistake"),
    [
        (api.MontyHall(), "Stay: 669/1000\nSwitch: 331/1000", "the two strategies are swapped"),
        (api.MontyHall(), WRONG, "switching picks again at random"),
        (api.Plinko(), dropped(1, 0.6), "a biased bounce, which goes right about 60% of the time"),
        (api.Plinko(), dropped(2), "each move is a whole bin"),
    ],
)
def test_the_new_mistakes_are_named(rules, text, mistake):
    assert f"Likely mistake: {mistake}" in api.fit(rules, text).words


@pytest.mark.new_process
def test_a_large_class_is_shared_among_workers_and_keeps_its_order(gamesim, tmp_path):
    files = {f"{at:02}.txt": WRONG if at % 7 else RIGHT for at in range(70)} | {"70.xlsx": "damaged"}
    found = json.loads(
        gamesim("grade", "monty-hall", zipped(tmp_path / "a.zip", files), "--json", status=2).stdout
    )
    assert [each["verdict"] for each in found] == [*["passes", *["fails"] * 6] * 10, "unreadable"]
