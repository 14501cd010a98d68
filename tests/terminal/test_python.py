import doctest
import re
import subprocess
import sys

import pytest

import rollwright
from tests.support import ROOT


def test_importing_the_package_loads_no_library():
    script = "import sys, rollwright; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"lark", "pydantic", "sqlalchemy", "numpy"} & set(loaded)


def test_every_public_name_is_there_and_no_other():
    assert all(getattr(rollwright, name).__name__ == name for name in rollwright.__all__)
    with pytest.raises(AttributeError, match="rol"):
        _ = rollwright.rol


def test_a_table_that_is_not_there_is_refused():
    with pytest.raises(rollwright.Refusal, match="Nowhere"), rollwright.open_table("Nowhere"):
        pass


def test_the_manual_runs():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 10
    assert not results.failed
