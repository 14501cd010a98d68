import tomllib

import pytest

from rollwright.referee.cases import play_case
from tests.support import ROOT

FOLDER = ROOT / "tests" / "cases"
CASES = {
    f"{path.stem}: {case['name']}": case
    for path in sorted(FOLDER.glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
}


@pytest.mark.parametrize("name", CASES)
def test_fixed_dice_give_the_right_results(name):
    assert play_case(CASES[name], FOLDER) is None
