"""The one grid, driven by keys and the clipboard: guesses, class results, teams, the slip and payoffs."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from gamesim_gui import api

TAB, ENTER = "<Tab>", "<Return>"


def open_bets(user, kind):
    user.open_tab("jai-alai")
    view = user.open_page("bets")
    user.pick(view.controls.widgets["bet"], kind)
    return user.window.tab


def test_a_pasted_column_is_not_split_at_commas_or_spaces(user):
    tab = open_bets(user, "Win (first)")
    user.paste("$1,250.00\n\n7.5\n")
    assert tab.session.game.settings.payoffs == {"win 1": 1250, "win 3": 7.5}

    user.open_page("teams")
    user.paste("Team 1\nTeam 2\n")
    assert (tab.session.game.settings.names[:3], tab.session.game.settings.skills) == (
        ("Team 1", "Team 2", ""),
        (),
    )

    view = user.open_results("plinko")
    user.click_cell(0, 1)
    user.paste("2,256\n")
    assert user.cells() == [["", "2,256", *[""] * 8]]
    assert view.content.chart.title == "The class's 2,256 disks from slot E"


def test_a_roster_and_then_columns_with_blanks_stay_in_their_rows(user):
    view = user.open_results("monty-hall")
    user.paste("Ann Lee\nBo van Dam\nCy Young\n")
    user.click_cell(0, 1)
    user.paste("3\t10\n\t\n5\t10\n")
    assert user.cells() == [
        ["Ann Lee", "3", "10", "", ""],
        ["Bo van Dam", "", "", "", ""],
        ["Cy Young", "5", "10", "", ""],
    ]
    assert view.content.chart.subtitle == "Stay: 8 of 20; Switch: 0 of 0."


def test_a_blank_first_bin_keeps_its_place(user):
    user.open_results("jai-alai")
    user.click_cell(0, 1)
    user.paste("\t2\t3\t4\t5\t6\t7\t9\n")
    assert user.cells() == [["", "", "2", "3", "4", "5", "6", "7", "9"]]


@pytest.mark.parametrize(
    ("answer", "row"), [("&Counts", ["", "3", "10", "7", "10"]), ("&Names", ["3", "10", "7", "10", ""])]
)
def test_counts_that_would_land_under_name_are_asked_about(user, answer, row):
    user.open_results("monty-hall")
    user.paste("3\t10\t7\t10\n")
    assert user.cells() == []
    next(each for each in user.dialog(QMessageBox).buttons() if each.text() == answer).click()
    assert user.cells() == [row]


@pytest.mark.parametrize("way", ["view", "page", "run button", "run key", "save", "tab", "preset", "quit"])
def test_the_cell_being_typed_is_kept_by_every_way_out(user, choose, tmp_path, way):
    user.open_results("monty-hall")
    tab = user.window.tab
    user.keys("Ann", TAB, "3", TAB, "10")
    choose(tmp_path / "a.gamesim")
    {
        "view": lambda: user.open_view("class/guess"),
        "page": lambda: user.open_page("tree"),
        "run button": lambda: user.click(tab.transport.run),
        "run key": lambda: user.keys("<F5>"),
        "save": lambda: (user.keys("<Ctrl+S>"), user.answer("Include")),
        "tab": lambda: user.keys("<Ctrl+1>"),
        "preset": lambda: (user.pick(tab.settings.preset, "Devil"), user.keys("<Ctrl+Z>")),
        "quit": user.relaunch,
    }[way]()
    assert user.window.tab.results.page_view.grid.editor.cell is None
    user.open_results("monty-hall")
    assert user.cells() == [["Ann", "3", "10", "", ""]]
    if way == "save":
        assert api.load(tmp_path / "a.gamesim").page("class").table.to_dict()["Stay games"] == [10]


def test_when_presenting_the_guess_takes_the_first_key_and_a_name_may_start_with_b(user):
    tab = user.open_tab("monty-hall")
    user.press("F11")
    user.click(
        next(each for each in tab.findChildren(QPushButton) if each.text().startswith("Take the class"))
    )
    user.keys("9", TAB, "4", TAB, "17", ENTER)
    assert user.cells() == [["9", "4", "17"]]
    assert tab.display.answers_hidden
    user.keys("<B>")
    user.settle()
    assert tab.session.run.total == 1000

    user.open_view("class/results")
    user.keys("<B>", "o", ENTER, "slip", "<Esc>")
    assert tab.display.answers_hidden
    assert (user.cells(), tab.session.run.total, user.window.appearance.presenting) == (
        [["bo", "", "", "", ""]],
        1000,
        True,
    )


def test_pastes_follow_each_other_and_never_land_in_one_editor(user):
    user.open_results("monty-hall")
    user.keys("Ann", TAB)
    user.paste("3\t10\n4\t10\n")
    user.paste("5\t10\n")
    user.keys("6")
    user.paste("7\t10\n8\t10\n")
    assert [row[:3] for row in user.cells()] == [["Ann", "3", "10"], *(["", won, "10"] for won in "4578")]
    user.paste("Name\tStay wins\tStay games\nBo\t1\t2\n")
    user.answer("Add")
    user.paste("Cy\t2\t2\n")
    assert [row[0] for row in user.cells()[5:]] == ["Bo", "Cy"]


def test_a_grid_takes_the_keyboard_from_the_games_tabs(user):
    user.window.tabs.setFocus()
    user.open_page("teams")
    user.keys("Reds", ENTER)
    assert user.window.tab.session.game.settings.names[0] == "Reds"


def test_two_payoffs_typed_with_enter_are_both_kept(user):
    tab = open_bets(user, "Exacta (top two, in order)")
    user.keys("40", ENTER, "5/2", ENTER)
    assert tab.session.game.settings.payoffs == {"exacta 1-2": 40, "exacta 1-3": 3.5}


def test_skills_typed_faster_than_the_odds_are_found_are_all_kept(user):
    user.run(10)
    user.open_page("teams")
    user.relaunch()
    user.click_cell(0, 1)
    user.keys("2", ENTER, "3", ENTER, TAB, "80", ENTER)
    assert user.window.tab.session.game.settings.skills[:4] == (2, 3, 4, 1)


def test_a_refused_cell_stays_on_show_while_the_rest_is_used(user):
    tab = user.open_tab("monty-hall")
    view = user.open_page("class")
    user.keys("9", TAB, "fuor", TAB, "17", ENTER)
    assert (user.cells(), list(view.content.table.columns[1].values)) == ([["9", "fuor", "17"]], [9, 0, 17])
    assert "'fuor' is not a number" in tab.notice.message.text()
    user.keys("<Left>", "4", ENTER)
    assert (user.cells(), tab.notice.isHidden()) == ([["9", "4", "17"]], True)
    user.keys("x", ENTER, "<Ctrl+Z>")
    assert user.cells() == [["9", "4", "17"]]


def test_posted_payoffs_keep_blank_rows_and_wait_for_a_payoffs_bet(user):
    tab = open_bets(user, "All posted payoffs")
    user.paste("win 1\n\nexacta 1-4\nWin 1\n")
    user.click_cell(0, 1)
    user.paste("3.5\n9\n40\n")
    assert tab.session.game.settings.payoffs == {"win 1": 3.5, "exacta 1-4": 40}
    assert tab.results.page_view.grid.cells.drafts[3, 0].reason == "win 1 is already on row 1"
    user.click_cell(1, 0)
    user.keys("show 2", ENTER)
    assert tab.session.game.settings.payoffs == {"win 1": 3.5, "show 2": 9, "exacta 1-4": 40}


def test_refused_cells_outlast_a_relaunch_and_are_used_as_soon_as_they_can_be(user):
    open_bets(user, "All posted payoffs")
    user.paste("win 1\t5\ntrifecta 1-2\t250\nwin 1\t7\n")
    user.relaunch()
    assert user.cells() == [["win 1", "5"], ["trifecta 1-2", "250"], ["win 1", "7"]]
    user.click_cell(0, 0)
    user.keys("<Del>", "win 5", ENTER)
    assert user.window.tab.session.game.settings.payoffs == {"win 5": 5, "win 1": 7}


def test_a_share_is_used_beside_a_refused_skill_and_the_grid_outlasts_a_preset(user):
    view, tab = user.open_page("teams"), user.window.tab
    user.click_cell(0, 1)
    user.keys("x", TAB, "60", ENTER)
    assert (tab.session.game.settings.skills[0], user.cells()[0][1]) == (1.5, "x")
    user.pick(tab.settings.preset, "Spectacular Nine")
    assert view.grid.isVisible()


def test_a_grids_own_titles_are_left_out_of_a_paste(user):
    user.open_page("teams")
    user.paste("Name\tSkill\nAa\t2\nBb\t3\n")
    assert [row[:2] for row in user.cells()[:2]] == [["Aa", "2"], ["Bb", "3"]]
    user.open_results("monty-hall")
    user.paste("Name\nAnn\nBob\n")
    user.click_cell(0, 1)
    user.paste("Stay wins\tStay games\n3\t10\n4\t10\n")
    assert [row[:3] for row in user.cells()] == [["Ann", "3", "10"], ["Bob", "4", "10"]]
    assert "titles was left out" in user.window.tab.notice.message.text()


def test_undo_takes_the_cursor_to_what_it_changed(user):
    user.open_results("monty-hall")
    user.keys("Ann", TAB, "3", ENTER, "Bo", ENTER, "<Ctrl+Z>", "<Ctrl+Z>", "4", ENTER)
    assert user.cells() == [["Ann", "4", "", "", ""]]


def test_a_stray_quote_or_a_very_long_cell_costs_no_other_cell(user):
    tab = user.open_tab("monty-hall")
    user.open_results("monty-hall")
    user.paste(f'"Ann\t3\t10\n{"x" * 200_000}\t4\t10\nCy"\t5\t10\n')
    assert [(row[0][:4], row[1]) for row in user.cells()] == [('"Ann', "3"), ("xxxx", "4"), ('Cy"', "5")]
    assert "at most 200 characters" in tab.notice.message.text()


@pytest.mark.parametrize(
    ("text", "cause"), [("A\t1\t2\t3\t4\t5", "room for 5"), ("A\n" * 2001, "room for 2,000")]
)
def test_a_paste_that_would_fall_off_the_edge_changes_nothing(user, text, cause):
    user.open_results("monty-hall")
    user.paste(text)
    assert (user.cells(), cause in user.window.tab.notice.message.text()) == ([], True)


def test_cells_are_cut_filled_and_pasted_back_as_they_were(user):
    user.open_results("monty-hall")
    user.paste("=1+2\t3\n007\t4\n")
    user.click_cell(0, 2)
    user.keys("<Shift+Down>")
    user.paste("10\n")
    before = user.cells()
    user.keys("<Ctrl+A>", "<Ctrl+X>")
    assert (user.cells(), QGuiApplication.clipboard().text()) == ([], "'=1+2\t3\t10\t\t\n'007\t4\t10\t\t\n")
    user.keys("<Ctrl+V>")
    assert user.cells() == before


def test_the_keyboard_can_leave_the_grid(user):
    grid = user.open_results("monty-hall").grid
    user.keys(*[TAB] * 5)
    assert QApplication.focusWidget() is not grid
    user.click_cell(0, 1)
    QTest.keyClick(grid, Qt.Key.Key_Tab, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.focusWidget() is not grid


class Spreadsheet:
    """A plain model of the grid: cells for each class and host, a cursor and earlier states."""

    def __init__(self):
        self.sheets, self.host, self.name, self.cursor = {}, "Standard host", "Class 1", (0, 0)
        self.past, self.future = [], []
        self.has_run, self.hosts_of_runs = False, {}

    @property
    def cells(self):
        return self.sheets.get((self.name, self.host), {})

    def rows(self):
        height = max((row + 1 for row, _ in self.cells), default=0)
        return [[self.cells.get((row, column), "") for column in range(5)] for row in range(height)]

    def remember(self, kind):
        self.past.append(self.step(kind))
        self.future.clear()

    def step(self, kind):
        if kind == "rules":
            return kind, self.host, self.has_run
        return kind, {key: cells for key, cells in self.sheets.items() if key[0] == kind}

    def turn(self, name):
        """Go to a class, and to the rules of any run that it has. Changes of rules are then final."""
        if name != self.name:
            if self.has_run:
                self.hosts_of_runs[self.name] = self.host
            self.name, self.has_run = name, name in self.hosts_of_runs
            self.host = self.hosts_of_runs.pop(name, self.host)
            for steps in (self.past, self.future):
                steps[:] = [step for step in steps if step[0] != "rules"]

    def write(self, block):
        top, left = self.cursor
        typed = {
            (row, column): text
            for row, line in enumerate(block, top)
            for column, text in enumerate(line, left)
        }
        cells = {cell: text for cell, text in (self.cells | typed).items() if text}
        if cells != self.cells:
            self.remember(self.name)
            self.sheets = self.sheets | {(self.name, self.host): cells}

    def revert(self, source, target):
        """Take back the latest change of rules, or edit of the class on show."""
        if own := [at for at, step in enumerate(source) if step[0] in ("rules", self.name)]:
            kind, *state = source.pop(own[-1])
            target.append(self.step(kind))
            if kind == "rules":
                self.host, self.has_run = state
            else:
                self.sheets = {key: cells for key, cells in self.sheets.items() if key[0] != kind} | state[0]


@pytest.mark.parametrize("seed", range(3))
def test_random_use_agrees_with_a_plain_spreadsheet(user, seed):
    dice, model = random.Random(seed), Spreadsheet()
    texts = ["3", "10", "0", "2,256", "Ann Lee", "$1,250.00", 'a "b', "x;y", "Total", "absent", "1 2"]
    user.open_results("monty-hall")
    user.class_menu("New class", "Class 2")
    user.open_results("monty-hall")
    user.relaunch()
    user.class_menu("Class 1")

    def click():
        model.cursor = dice.randrange(7), dice.randrange(5)
        user.click_cell(*model.cursor)

    def type_cells():
        click()
        began_at = model.cursor[1]
        for _ in range(dice.randint(1, 6)):
            (row, column), text = model.cursor, dice.choice(texts)
            model.write([[text]])
            key = dice.choice([ENTER, *[TAB] * 2 * (column < 4)])
            model.cursor = (row, column + 1) if key == TAB else (row + 1, began_at)
            user.keys(text, key)

    def leave_a_cell_open():
        click()
        model.write([[text := dice.choice(texts)]])
        user.keys(text)
        dice.choice([relaunch, change_rules, change_class, run, lambda: user.click(user.window.answers)])()

    def paste():
        click()
        for _ in range(dice.randint(1, 2)):
            # A column of words over numbers would be a table with titles, and four numbers may lack names.
            width = dice.choice(
                [each for each in range(1, 6 - model.cursor[1]) if each != 4 or model.cursor[1]]
            )
            block = [[dice.choice(["", *texts]) for _ in range(width)] for _ in range(dice.randint(1, 3))]
            block[0][1:] = [dice.choice(["", "3", "10"]) for _ in block[0][1:]]
            model.write(block)
            model.cursor = model.cursor[0] + len(block), model.cursor[1]
            user.paste("".join("\t".join(line) + dice.choice(["\n", "\r\n"]) for line in block))

    def clear():
        click()
        model.write([[""], [""]])
        user.keys("<Shift+Down>", "<Del>")

    def undo():
        model.revert(model.past, model.future)
        user.keys("<Ctrl+Z>")

    def redo():
        model.revert(model.future, model.past)
        user.keys("<Ctrl+Shift+Z>")

    def change_rules():
        model.remember("rules")
        model.has_run = False
        model.host = dice.choice(
            [host for host in ("Standard host", "Ignorant host", "Devil") if host != model.host]
        )
        user.pick(user.window.tab.settings.preset, model.host)

    def change_class():
        user.click(user.window.tab.results.page_view.controls)
        model.turn(dice.choice(["Class 1", "Class 2"]))
        user.class_menu(model.name)

    def run():
        model.has_run = True
        user.keys("<F5>")
        user.settle()

    def relaunch():
        model.past, model.future = [], []
        user.relaunch()

    acts = [type_cells, paste, undo] * 3 + [leave_a_cell_open, clear, redo, change_rules, change_class]
    for _ in range(60):
        (act := dice.choice(acts))()
        assert user.cells() == model.rows(), (act.__name__, QGuiApplication.clipboard().text())
    relaunch()
    for (name, host), cells in model.sheets.items():
        model.name, model.host = name, host
        user.class_menu(name)
        user.pick(user.window.tab.settings.preset, host)
        assert user.cells() == model.rows(), cells


def test_the_table_of_teams_takes_names_skills_and_shares(user):
    tab = user.open_tab("jai-alai")
    user.type(tab.settings.form.editors["teams"], 3)
    user.type(tab.settings.form.editors["target"], 1)
    tab.settings.form.page_wanted.emit("teams")
    user.settle()
    view = tab.results.page_view
    user.paste("Reds\t\t75\nBlues\t2")
    user.until(lambda: [row[-1] for row in view.content.grid.rows] == ["60%", "40%", "0%"])
    assert tab.session.game.settings.names == ("Reds", "Blues", "")
    user.type(tab.settings.form.editors["teams"], 4)
    assert tab.session.game.settings.skills == (3, 2, 1, 1)


def test_a_tracks_payoffs_are_pasted_as_it_posts_them(user):
    tab = user.open_tab("jai-alai")
    user.run(100)
    tab.model.pages.open("bets")
    view = tab.results.page_view
    user.pick(view.controls.widgets["bet"], "All posted payoffs")
    user.pick(view.controls.widgets["ticket"], "$2 tickets")
    user.paste("$1 Win 1 $4.70\nPERFECTA\t4-1\t81.20\nquinella 4-1 5/2\ntrifecta 1/2,4/all")
    assert tab.session.game.settings.payoffs == {
        "win 1": 4.7,
        "exacta 4-1": 40.6,
        "quiniela 1-4": 3.5,
        "trifecta 1/2,4/all": None,
    }
    assert (view.content.grid.rows[3][2], tab.session.run.total) == ("$24", 100)


def test_the_first_payoff_ever_typed_leaves_the_cursor_on_the_next_row(user):
    tab = user.open_tab("jai-alai")
    user.open_page("bets")
    user.click_cell(2, 0)
    user.keys("8.40", ENTER, "5/1", ENTER)
    assert tab.session.game.settings.payoffs == {"win 3": 8.4, "win 4": 6}


def test_the_grid_follows_new_rules_at_once_while_the_chart_waits_for_their_odds(user):
    view = user.open_results("jai-alai")
    user.open_view("class/guess")
    chart = view.content.chart
    model = user.window.tab.model
    model.display.exploring.set(True)  # as with a slider
    model.runs.configure(model.session.game.settings.changed(teams=4))
    assert view.content.chart.labels == chart.labels
    user.click_cell(0, 3)
    QTest.keyClick(view.grid, "5")
    QTest.keyClick(view.grid.editor, Qt.Key.Key_Return)
    assert user.cells() == [["", "", "", "5", ""]]
    user.settle()
    assert view.content.chart.labels == ["1", "2", "3", "4", "No difference"]
