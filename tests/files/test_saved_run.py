import json
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesim_gui import api
from gamesim_gui.files import disk
from gamesim_gui.files.saved_run import dumps, load_file, loads
from tests.support import DATA, any_settings, seeds

PINNED = sorted((DATA / "saved").glob("*.gamesim"))
SMALL = dumps(api.simulate(api.Plinko(slots=3, rows=4), 12, seed=1)._file)


def as_in_format_1(text):
    """Return a saved run's data without its timing, its versions or the fields that format 1 lacked."""
    saved = json.loads(text) | {"seconds": 0, "version": 0, "stream_version": 0, "threads": 0}
    assert not any(saved["settings"].pop(name, None) for name in ("names", "multipliers", "slip"))
    return saved


@pytest.mark.parametrize("path", PINNED, ids=lambda path: path.stem)
def test_files_of_format_1_open_whole_and_continue_unless_their_trials_have_changed(path):
    """If this fails, released files are at stake: see "Changing the format" in docs/file-format.md."""
    saved, expected = api.load(path), as_in_format_1(path.read_text())
    assert as_in_format_1(dumps(saved._file)) == expected
    if path.stem in ("monty-hall-many-doors", "plinko-long", "plinko-lopsided"):
        with pytest.raises(api.InputError, match="another version"):
            saved.more(1)
    else:
        assert (
            as_in_format_1(dumps(api.simulate(saved.settings, saved.trials, seed=saved.seed)._file))
            == expected
        )
        assert saved.more(1).trials == saved.trials + 1


@pytest.mark.parametrize("name", ["monty-hall-many-doors", "plinko-long"])
def test_the_start_of_a_run_whose_later_trials_changed_still_continues(tmp_path, name):
    saved = json.loads((DATA / "saved" / f"{name}.gamesim").read_text())
    for stream in saved["streams"]:
        stream["history"] = [tally for tally in stream["history"] if tally["trials"] <= 2**16]
        stream.update(stream["history"][-1])
    (tmp_path / "a.gamesim").write_text(json.dumps(saved))
    longer = api.load(tmp_path / "a.gamesim").more(10**5)
    assert longer.tally == api.simulate(longer.settings, longer.trials, seed=longer.seed).tally


def test_only_the_unchanged_trials_of_an_older_run_are_listed():
    saved = api.load(DATA / "saved" / "plinko-lopsided.gamesim")
    assert len(saved.outcomes(range(1, 2**16 + 1))["disk"]) == 2**16
    with pytest.raises(api.InputError, match="after the first 65,536"):
        saved.outcomes(range(2**16, 2**16 + 2))


def test_every_game_has_a_pinned_file():
    assert {load_file(path).run.game.name for path in PINNED} == {"jai-alai", "plinko", "monty-hall"}


@given(any_settings, seeds, st.integers(0, 3000))
def test_a_reopened_run_continues_as_if_never_stopped(rules, seed, trials):
    reopened = api.Result(loads(dumps(api.simulate(rules, trials, seed=seed)._file)).run)
    whole = api.simulate(rules, trials + 500, seed=seed)
    assert as_in_format_1(dumps(reopened.more(500)._file)) == as_in_format_1(dumps(whole._file))


def test_a_file_of_another_stream_opens_whole_but_is_not_continued():
    old = SMALL.replace('"stream_version": 2', '"stream_version": 0')
    assert dumps(loads(old)) == old
    with pytest.raises(api.InputError, match="fresh run"):
        api.Result(loads(old).run).more(1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_again_opens(tmp_path, encoding):
    (tmp_path / "run.gamesim").write_text(SMALL, encoding, newline="\r\n")
    assert dumps(load_file(tmp_path / "run.gamesim")) == SMALL


def changed(**fields):
    return json.dumps(json.loads(SMALL) | fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SMALL[:-40], "cut off"),
        ("", "not a GameSim file"),
        ('{"name": "package"}', "not a GameSim file"),
        ("[" * 100_000, "not a GameSim file"),
        (changed(version=4, novelty=1), "newer GameSim"),
        (changed(game="roulette"), "no game 'roulette'"),
        (changed(seed=-1), "seed"),
        (changed(settings={"rows": 0}), "rows"),
        (changed(settings={"slots": 4}), "inconsistent"),
        (SMALL.replace('"trials": 12', '"trials": 13', 1), "do not add up"),
        (
            changed(streams=[stream | {"history": []} for stream in json.loads(SMALL)["streams"]]),
            "checkpoints",
        ),
        (" " * (disk.MAX_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.gamesim").write_text(text)
    with pytest.raises(api.InputError, match=cause):
        api.load(tmp_path / "bad.gamesim")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data(), json_values)
def test_any_damage_gives_a_consistent_run_or_a_refusal(data, value):
    whole = part = json.loads(SMALL)
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.integers(0, 4))):
            break
        part = part[key]
    part[key] = value
    with suppress(api.InputError):
        run = loads(json.dumps(whole)).run
        assert tuple(run.counts.sum(axis=1)) == run.trials


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "run.gamesim").write_text("the old run")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(disk.WriteError, match="No space left"):
        api.simulate(api.MontyHall()).save(tmp_path / "run.gamesim", force=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the old run"]


def test_a_quincunx_of_format_1_keeps_the_prizes_that_it_had():
    saved = json.loads(dumps(api.simulate(api.Plinko(walls=False, rows=8), 5)._file))
    assert loads(json.dumps(saved)).run.game.settings.bin_prizes == ()
    assert loads(json.dumps(saved | {"version": 1})).run.game.settings.bin_prizes[4] == 10_000
