import pytest

from tests.firmware.emulator import build_firmware, build_library


@pytest.fixture(scope="session")
def simavr(tmp_path_factory):
    return build_library(tmp_path_factory.mktemp("simavr"))


@pytest.fixture(scope="session")
def elf(tmp_path_factory):
    return build_firmware(tmp_path_factory.mktemp("firmware"))
