"""The page on screens of several sizes, and under a finger."""

import time

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

EIGHT = """[table]
seats = 8
names = ["Alice", "Bruno", "Chloe", "Dmitri", "Esme", "Farid", "Greta", "Hugo"]
"""
SCREENS = (390, 720), (360, 640), (720, 390), (844, 340), (768, 1024), (960, 900), (1366, 768)
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
_OFF_SCREEN = """() => {
  scrollTo(0, 0);
  const parts = ".seat, #card, #oled, .key, #load, #peek, #pad, .tools > *";
  return [...document.querySelectorAll(parts)].filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }).map((each) => each.id || each.className);
}"""
_HEADER_ROWS = """() => new Set([...document.querySelectorAll("h1 img, .tools > *")].map((each) => {
  const { top, bottom } = each.getBoundingClientRect();
  return Math.round((top + bottom) / 40);
})).size"""
_CUT_NAMES = """() => [...document.querySelectorAll(".who strong")]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""
_OVERPRINTED = """() => {
  const labels = [...document.querySelectorAll("#timeline text")];
  const boxes = labels.map((each) => each.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return labels.filter((_, n) => boxes.slice(0, n).some((box) => meet(box, boxes[n])))
    .map((each) => each.textContent);
}"""


class Fingers:
    def __init__(self, table):
        self._table = table
        self._session = table.page.context.new_cdp_session(table.page)

    def on(self, name, finger=0):
        box = self._table.button(name).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": finger}

    def send(self, kind, *points, **options):
        event = {"type": f"touch{kind}", "touchPoints": points, **options}
        self._session.send("Input.dispatchTouchEvent", event)


def test_the_whole_table_is_on_one_screen_in_every_language(serve, visit):
    table = visit(serve(config=EIGHT)[1], **PHONE)
    page = table.page
    table.start_round()
    expect(page.locator("#latest-clue")).to_have_text(table.clues.locator("strong").inner_text())
    for language in "de", "es", "fr", "en":
        page.locator("#language").select_option(language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            found = [page.evaluate(script) for script in (_OFF_SCREEN, _CUT_NAMES, _HEADER_ROWS)]
            assert found == [[], [], 1], (language, width)


def test_a_scroll_that_starts_on_a_control_presses_nothing(visit):
    table = visit(**PHONE)
    page, fingers, sent = table.page, Fingers(table), []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.reload()
    page.clock.install()
    page.clock.pause_at(time.time() + 60)  # or a stalled machine would make a finger rest
    for name in "Load card", "Peek at the name", "Next", "Back", "Seat 5":
        page.evaluate("scrollTo(0, 0)")
        point = fingers.on(name)
        fingers.send("Start", point)
        for step in range(1, 5):
            fingers.send("Move", point | {"y": point["y"] - 25 * step})
        fingers.send("End")
        while page.evaluate("scrollY") == 0:
            time.sleep(0.05)
        page.clock.run_for(1000)
    page.clock.resume()
    table.tap(1, then="playing")
    assert len(sent) == 1


def test_fingers_count_from_when_they_landed_and_may_hold(visit):
    table = visit(**PHONE)
    table.start_round()
    fingers, now_s = Fingers(table), time.time()
    first, second = fingers.on("Seat 3"), fingers.on("Seat 2", finger=1)
    fingers.send("Start", first, timestamp=now_s)
    fingers.send("Start", first, second, timestamp=now_s + 0.1)
    fingers.send("End", second, timestamp=now_s + 0.15)
    fingers.send("End", timestamp=now_s + 0.2)
    table.wait_for_role(3, "guessing")
    table.wait_for_role(2, "playing")
    fingers.send("Start", fingers.on("Back"))
    expect(table.page.locator("body")).to_have_attribute("data-phase", "menu")


def test_the_timeline_overprints_no_label_on_a_phone(visit):
    table = visit(**PHONE)
    page = table.page
    table.button("Workbench").click()
    page.get_by_label("Table type").select_option("bare")
    table.button("Start a new holder").click()
    expect(page.locator("#rebuild")).not_to_have_class("changed")
    page.get_by_label("Gap in ms").fill("40")
    table.button("Tap both").click()
    expect(page.locator("#notes")).to_contain_text("Calibrate taps")
    expect(page.locator("#timeline .taken")).not_to_have_count(0)
    assert page.evaluate(_OVERPRINTED) == []
