"""Prints a release's notes from the changelog, and fails unless the tag names the present version.

python packaging/release_notes.py TAG REPOSITORY_URL
"""

import re
import sys

from make_download import ROOT, VERSION

OPENING = "Download the file for your computer below. [Installing](install.md) says how to open it."


def release_notes(tag: str, repository: str) -> str:
    if tag != f"v{VERSION}":
        sys.exit(f"The tag is {tag}, but gamesim_gui/__init__.py gives the version as {VERSION}.")
    changelog = (ROOT / "docs" / "changelog.md").read_text("utf-8")
    changes = changelog.partition(f"\n## {VERSION}\n")[2].partition("\n## ")[0].strip()
    if not changes:
        sys.exit(f"docs/changelog.md has nothing under {VERSION}.")
    # A release's page is not in docs/, so links between the docs must be spelled out.
    return re.sub(r"\]\((?=[\w-]+\.md)", f"]({repository}/blob/{tag}/docs/", f"{OPENING}\n\n{changes}")


if __name__ == "__main__":
    sys.stdout.buffer.write(release_notes(*sys.argv[1:]).encode() + b"\n")
