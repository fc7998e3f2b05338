import pytest

from tests.hw_sim.web.playing import TO_DRAWING, do, sitting_at


@pytest.fixture
def drawing():
    with sitting_at() as sitting:
        do(sitting, *TO_DRAWING)
        yield sitting
