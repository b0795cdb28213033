"""Prints a release's notes from the changelog, and fails unless the tag names the present version.

python packaging/release_notes.py TAG REPOSITORY_URL DOWNLOAD...
"""

import re
import sys

from make_download import ROOT, VERSION, download_name

OPENING = "Download the file for your computer below. [Installing](install.md) says how to open it."
NO_INTEL_MAC = (
    " There is no download for a Mac with an Intel chip,"
    " so [install it with Python](install.md#install-it-with-python) there."
)


def release_notes(tag: str, repository: str, *downloads: str) -> str:
    if tag != f"v{VERSION}":
        sys.exit(f"The tag is {tag}, but gamesim_gui/__init__.py gives the version as {VERSION}.")
    changelog = (ROOT / "docs" / "changelog.md").read_text("utf-8")
    changes = changelog.partition(f"\n## {VERSION}\n")[2].partition("\n## ")[0].strip()
    if not changes:
        sys.exit(f"docs/changelog.md has nothing under {VERSION}.")
    opening = OPENING
    if not any(download_name("Darwin", "x86_64") in download for download in downloads):
        opening += NO_INTEL_MAC
    # A release's page is not in docs/, so links between the docs must be spelled out.
    return re.sub(r"\]\((?=[\w-]+\.md)", f"]({repository}/blob/{tag}/docs/", f"{opening}\n\n{changes}")


if __name__ == "__main__":
    sys.stdout.buffer.write(release_notes(*sys.argv[1:]).encode() + b"\n")
