from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phones.screens import NAME
from tests.browser.table import PATIENCE_MS, Table
from tests.hw_sim.web.command import running
from tests.tools import require

# Holds are long, so that a stalled machine cannot turn a click into one.
CONFIG = "[buttons]\nhold_ms = 3000\n"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
MAPPED = f"--host-resolver-rules=MAP {NAME} 127.0.0.1"


@pytest.fixture(scope="package")
def chromium():
    path = require("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*OFFLINE, MAPPED])


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def start(*arguments, config="", port=0):
            path = tmp_path / "config.toml"
            path.write_text(CONFIG + config, encoding="utf-8")
            flags = ("--no-browser", "--port", port, "--config", path)
            return stack.enter_context(running(*flags, *arguments))

        yield start


@pytest.fixture
def visit(chromium, serve):
    """Any console error, or request to another server, fails the test. Animation is costly."""
    tables = []

    def open_page(url=None, reduced_motion="reduce", **options):
        context = chromium.new_context(reduced_motion=reduced_motion, **options)
        tables.append(Table(context, url or serve()[1]))
        return tables[-1]

    yield open_page
    for table in tables:
        table.page.context.close()
    assert [problem for table in tables for problem in table.problems] == []
