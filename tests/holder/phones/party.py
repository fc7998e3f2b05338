"""A laptop's room in virtual time, with pages that speak its protocol."""

import json
import random
from functools import partial
from pathlib import Path

import msgspec

from holder.cards.card import Card
from holder.cards.deck import Deck
from holder.config import Config
from holder.phones.deck_library import GivenDeck
from holder.phones.laptop import Laptop
from holder.phones.on_holder import HolderVenue
from holder.phones.pairing import Pairing
from hw_sim.machine.clock import VirtualClock
from tests.support import Holder

CARDS = tuple(
    Card(f"Secret {word}", tuple(f"{word} hint {row}" for row in range(1, 6)), (f"Alias {word}",))
    for word in ("alpha", "beta", "gamma", "delta")
)
GIVEN = GivenDeck(Deck(Path("test.csv"), CARDS))
COLOURS = ("Red", "Green", "Blue", "Gold")


class VirtualLoop(VirtualClock):
    job_us = 5000
    is_full = False

    def __init__(self):
        super().__init__()
        self.run_until(1_000_000)

    def wall_time_s(self):
        return 1_800_000_000

    def entropy(self):
        return random.Random(self.now_us()).getrandbits(62)

    def submit(self, worker, job, on_done):
        def work():
            if not self.is_full:
                job()
            on_done(OSError("No space left on device") if self.is_full else None)

        self.call_at(self.now_us() + self.job_us, work)


class Page:
    """Its clock is far from the host's, and each way takes `delay_us`."""

    def __init__(self, clock, room, delay_us=2000, address="10.0.0.2", **hello):
        self.clock, self.room, self.delay_us, self.address = clock, room, delay_us, address
        self.hello, self.scene, self.frames, self.said, self.ink = hello, {}, [], [], []
        self.is_open, self.is_asleep, self.skew_ms = True, False, 1e6
        self._held = None
        self.guest = room.admit(self)
        self.send("hello", **hello)

    def wake(self):
        self.clock.call_at(self.clock.now_us(), self._fetch)

    def hang_up(self):
        self.is_open = False

    def close(self):
        self.is_open = False
        self.room.see_out(self.guest)

    @property
    def now_ms(self):
        return self.clock.now_us() / 1000 + self.skew_ms

    @property
    def game(self):
        return self.scene["game"]

    def send(self, kind, **fields):
        text = json.dumps({"type": kind, **fields})
        deliver = partial(self.room.receive, self.guest, text)
        if self._held is None:
            self.clock.call_at(self.clock.now_us() + self.delay_us, deliver)
        else:
            self._held.append(deliver)

    def stall(self, seconds):
        """What it sends meanwhile arrives afterwards, in order."""

        def release():
            held, self._held = self._held, None
            for deliver in held:
                deliver()

        self._held = []
        self.clock.call_at(self.clock.now_us() + round(seconds * 1e6), release)

    def tap(self, backdating_ms=0):
        self.send("tap", at=self.now_ms - backdating_ms)

    def push(self, button):
        self.send("push", button=button, at=self.now_ms, moment=self.game["moment"])

    def _fetch(self):
        if self.is_open and (parts := self.room.news_for(self.guest)):
            text = msgspec.json.encode(parts).decode()
            self.clock.call_at(self.clock.now_us() + self.delay_us, partial(self._hear, text))

    def _hear(self, text):
        if self.is_asleep:
            return
        self.frames.append(text)
        parts = json.loads(text)
        if parts.pop("ping", None):
            self.send("pong", at=self.now_ms)
        if ink := parts.pop("ink", None):
            self.ink = ([] if ink["fresh"] else self.ink) + ink["lines"]
        self.said += [parts.pop("said")] if "said" in parts else []
        self.scene |= parts


class Guests:
    """Whoever has `clock`, `room` and `pairing`."""

    def page(self, **options):
        page = Page(self.clock, self.room, **options)
        self.wait(0.5)
        return page

    def host(self):
        return self.page(key=self.pairing.table_url.rpartition("/")[2])

    @property
    def code(self):
        return self.pairing.join_urls[0].rpartition("/")[2]

    def phone(self, name, seat=None, **options):
        page = self.page(token=name.encode().hex().zfill(32)[:32], code=self.code, **options)
        self.do(page, "sit", name=name, seat=seat)
        return page

    def do(self, page, kind, **fields):
        page.send(kind, **fields)
        self.wait()

    def push(self, page, *buttons):
        for button in buttons:
            page.push(button)
            self.wait()

    def wait(self, seconds=1):
        self.clock.run_until(self.clock.now_us() + round(seconds * 1e6))


class Party(Guests):
    def __init__(self, state_dir, given=GIVEN, **settings):
        self.state_dir, self.clock = state_dir, VirtualLoop()
        self.pairing = Pairing(state_dir, "127.0.0.1", 1)
        config = msgspec.convert(settings, Config)
        self.laptop = Laptop(self.clock, config, state_dir, self.pairing, given)
        self.room, self.match = self.laptop.room, self.laptop.match
        self.table = self.host()
        self.phones = []

    def begin(self, delays_us=(2000,) * 4):
        """To `loading`."""
        self.phones = [self.phone(n, delay_us=d) for n, d in zip(COLOURS, delays_us, strict=False)]
        self.do(self.table, "begin")
        return self

    @property
    def drawer(self):
        return self.at(self.match.game.drawer)

    @property
    def guessers(self):
        """Clockwise from the drawer."""
        start = self.phones.index(self.drawer)
        return self.phones[start + 1 :] + self.phones[:start]

    def at(self, seat):
        return next(page for page in self.phones if page.scene["you"]["seat"] == seat)

    def win(self, page):
        """From `loading` to `revealed`."""
        drawer = self.drawer
        self.push(drawer, "next")
        page.tap()
        self.wait()
        self.push(drawer, "right", "next")

    def restarted(self, **options):
        """As after kill -9: nothing more is written."""
        party = Party(self.state_dir, **options)
        party.phones = [party.page(token=page.hello["token"]) for page in self.phones]
        return party


class Table(Guests):
    """A simulated holder that serves the pages."""

    def __init__(self, steps=""):
        self.holder = Holder(steps)
        self.clock = self.holder.world.clock
        self.switch_on()

    def switch_on(self):
        world = self.holder.world
        self.pairing = Pairing(world.state_dir, "192.168.100.100", 8643)
        self.room = HolderVenue(world.board, world.program, world.state_dir, self.pairing).room
