"""System tools that some tests need."""

import os
import shutil

import pytest


def missing(reason):
    """Skip on a developer's machine, but fail in CI, which must run everything."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require(tool):
    return shutil.which(tool) or missing(f"{tool} is not installed")
