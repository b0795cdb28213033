"""A file that another program has open, as Windows locks it, is waited for briefly and never damaged."""

import errno
import sys
from pathlib import Path

import pytest

from gamesim_gui.files import disk
from tests.support import names_in


@pytest.fixture
def table(tmp_path):
    (tmp_path / "a.csv").write_text("old")
    return tmp_path / "a.csv"


@pytest.fixture
def lock(monkeypatch):
    """Return a function that has a method of Path refuse its next calls, as it would on Windows."""
    monkeypatch.setattr(disk, "_OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)

    def refuse(method, times):
        usual, refusals = getattr(Path, method), iter(range(times))

        def locked(*arguments, **options):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied")
            return usual(*arguments, **options)

        monkeypatch.setattr(Path, method, locked)

    return refuse


def test_a_save_outlasts_a_virus_scanner(table, lock):
    lock("replace", times=3)
    disk.write_whole(table, b"new")
    assert table.read_text() == "new"


def test_a_file_that_stays_open_is_kept_and_the_cause_is_named(table, lock):
    lock("replace", times=99)
    with pytest.raises(disk.WriteError, match=r"a\.csv: Another program, such as Excel, has it open"):
        disk.write_whole(table, b"new")
    assert (table.read_text(), names_in(table.parent)) == ("old", ["a.csv"])


def test_a_file_that_is_open_is_found_before_any_work(table, lock):
    lock("open", times=99)
    with pytest.raises(disk.WriteError, match="has it open"):
        disk.check_writable(table)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")
def test_windows_itself_refuses_a_file_that_is_open_as_excel_opens_it(table):
    import _winapi

    share_reading = 1
    handle = _winapi.CreateFile(
        str(table), _winapi.GENERIC_WRITE, share_reading, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    for attempt in (disk.check_writable, lambda path: disk.write_whole(path, b"new")):
        with pytest.raises(disk.WriteError, match="has it open"):
            attempt(table)
    _winapi.CloseHandle(handle)
    assert table.read_text() == "old"
