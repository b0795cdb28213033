"""The kinds of handed-in file that hold no results, and the text of those that are web pages."""

import html
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from gamesim_gui.classroom.vocabulary.outcomes import word_set
from gamesim_gui.text.cells import Sheets
from gamesim_gui.text.errors import NoResultsError

_SOURCE_CODE = "source code"
_SKIPPED = {
    _SOURCE_CODE: word_set(
        "py pyw ipynb c h cc cpp cxx hpp cs java kt scala js mjs ts rb go rs swift r rmd qmd m jl lua pl php"
        " hs f f90 f95 pas sh bash bat ps1 awk sed tcl vb vbs bas dart fs ml clj lisp scm rkt asm s sql sas"
        " toml yml yaml xml sln"
    ),
    "a picture": word_set("png jpg jpeg gif bmp svg webp heic tif tiff mp4 mov"),
    "a document": word_set("pdf doc docx odt rtf pages ppt pptx html htm tex"),
    "a compiled program": word_set("exe dll so o obj class jar pyc"),
}
_TYPED_ONLINE = re.compile(r"(onlinetext|(^|_\d+_)text)\.html$")
"""The name that Moodle or Canvas gives to what a student typed or pasted into the page."""
_PAGES_OWN_TITLE = re.compile(r"<head\b.*?</head>(?:.*?<h1\b.*?</h1>)?", re.DOTALL)
"""The head of Canvas's page, and the heading in which it repeats the assignment's title."""


def skipped_kind(name: str) -> str:
    """Return the kind of file, such as `a picture`, if its name shows that it holds no results, or ""."""
    path = PurePosixPath(name)
    if path.name.startswith("~$"):
        return "a lock file of Office's"
    suffix = "" if _TYPED_ONLINE.search(name) else path.suffix.lower().lstrip(".")
    return next((kind for kind, suffixes in _SKIPPED.items() if suffix in suffixes), "")


def results_in(name: str, read: Callable[[], Sheets]) -> Sheets:
    """Read a handed-in file as plain text. Raise NoResultsError if it is of a kind that holds none."""
    if kind := skipped_kind(name):
        raise NoResultsError(kind)
    sheets = read()
    text = sheets.get("") or ""
    if text.startswith("#!/"):
        raise NoResultsError(_SOURCE_CODE)
    if not _TYPED_ONLINE.search(name):
        return sheets
    if not name.endswith("onlinetext.html"):
        text = _PAGES_OWN_TITLE.sub("", text, count=1)
    lines = re.sub(r"<(br|/p|/div|/tr|/li|/h\d)\b[^<>]*>\n?", "\n", text)
    return {"": html.unescape(re.sub(r"<[^<>]*>", " ", lines))}
