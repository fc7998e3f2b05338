import sys

import pytest

from tests.systemd.scratch import Scratch


@pytest.fixture
def pi(tmp_path):
    if sys.platform != "linux":
        pytest.skip("the installer is for Linux")
    return Scratch(tmp_path)
