"""One name means one thing in the whole package."""

import re
from collections import Counter

from tests.support import ROOT


def test_no_two_classes_or_type_aliases_share_a_name():
    code = "\n".join(path.read_text("utf-8") for path in (ROOT / "gamesim_gui").rglob("*.py"))
    names = Counter(re.findall(r"^(?:class (?=\w)|(?=\w+: TypeAlias))(\w+)", code, re.MULTILINE))
    assert names["Run"]
    assert [name for name, times in names.items() if times > 1] == []
