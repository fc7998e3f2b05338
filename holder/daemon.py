"""The daemon: it joins the parts, and holds no rule.

    edges, frames -> taps, presses -> referee -> panel and game -> saver -> mechanism
                                                               `-> presenter

Every input and every finished job calls `_update`, which carries data once along that line. Only
STOP takes a short cut.
"""

from collections.abc import Callable
from functools import partial

from engine import Guess
from holder.board.api import Board, Timer
from holder.config import Config
from holder.devices.band import Band
from holder.devices.buttons import Buttons
from holder.devices.cover import Cover
from holder.devices.open_taps import open_tap_source
from holder.mechanism import Mechanism
from holder.panel.band_watch import on_band
from holder.panel.inputs import BandChange, BandEvent
from holder.panel.referee import Referee, Ruling
from holder.panel.state import Panel, Reaction, Sound, boot
from holder.presenter import Presenter
from holder.storage.restore import StateDirectory
from holder.storage.saver import Saver
from holder.storage.schema import Step
from holder.taps.calibration_file import calibration_path, encode_calibration
from holder.taps.findings import Onset

_NOTICE_US = 2_500_000
# Sources need a moment to report past an event, and wake the daemon themselves if they need longer.
_REPORT_SLACK_US = 3_000
_RECHECK_US = 20_000


class Daemon:
    def __init__(
        self, board: Board, config: Config, on_ruling: Callable[[Ruling], None] = lambda _: None
    ) -> None:
        self._board = board
        self._is_updating = True
        self._may_stop: tuple[int, ...] = ()
        self._wake: tuple[int, Timer] | None = None
        band = Band(board, config)  # first, so that nothing can fail before the coil is low

        stored = StateDirectory(board.state_dir)
        saved, stops_us = stored.saved(), stored.cover_stops_us()
        self._calibration = stored.tap_calibration(config.taps.source)
        self._journal = stored.journal
        self._saver = Saver(board, stored.journal, self._update)

        self._presenter = Presenter(board, config, self._update)
        self._buttons = Buttons(board, config, self._update)
        self._taps = open_tap_source(board, config, self._calibration, self)
        rows = saved.game.rows_visible if saved else 0
        self._cover = Cover(board, config, stops_us, rows, self._update)
        self._mechanism = Mechanism(board, self._cover, band, self._taps, self._on_band)

        panel = boot(config, saved, board.entropy(), stored.notice)
        self._saved = panel.saved
        self._has_resumed = panel.resuming
        if self._buttons.band_is_open:
            panel = on_band(panel, BandChange.OPENED)
        self._referee = Referee(panel, self._mechanism.was_moving_at, on_ruling)
        self._losses = self._files_set_aside = 0
        self._has_asked_for_power_off = False
        self._saver.save(None)  # finds a bad disk before it matters
        self._apply(Reaction(panel, acted=False))
        self._is_updating = False
        self._update()

    @property
    def panel(self) -> Panel:
        return self._referee.panel

    @property
    def warnings(self) -> list[str]:
        return sorted(self._presenter.faults.parts)

    @property
    def is_at_rest(self) -> bool:
        """Nothing that has happened is still being dealt with."""
        is_heard = self._taps.due_us is None and self._buttons.is_settled
        is_shown = not (self._mechanism.is_moving or self._presenter.display.is_writing)
        return is_heard and is_shown and self._referee.needs_us is None and self._saver.is_settled

    def close(self) -> None:
        """Queue the last writes. Closing the board waits for them, and drops every output."""
        self._saver.flush()
        if not self.panel.powering_off:
            self._presenter.show_stopped_service()

    def on_onset(self, onset: Onset) -> None:
        if onset.seat in self._may_stop:
            self._presenter.sound_stop()

    def on_input(self) -> None:
        self._update()

    def _on_band(self, event: BandEvent | None) -> None:
        self._referee.add([event] if event else [])
        self._update()

    def _update(self) -> None:
        if self._is_updating:
            return
        self._is_updating = True
        self._referee.add([*self._buttons.collect(), *self._taps.collect()])
        if self._taps.losses != self._losses:
            self._referee.forget_tie()
        reported_us = min(self._buttons.reported_us, self._taps.reported_us)
        for reaction in self._referee.judge(reported_us, self._board.now_us()):
            self._apply(reaction)
        if self._saver.is_settled:
            self._mechanism.proceed()
        self._announce_losses()
        self._present()
        self._power_off_when_ready()
        self._wake_when_due()
        self._is_updating = False

    def _apply(self, reaction: Reaction) -> None:
        panel, game = reaction.panel, reaction.panel.game
        if reaction.calibration is not None:
            self._taps.calibration = reaction.calibration
        if panel.saved != self._saved or reaction.calibration is not None:
            self._save(reaction)
        if reaction.acted and panel.in_play:
            # A card may be in, or a cut may have fallen between a save and its move.
            must_be_sure = game.round > 0 or self._has_resumed
            self._mechanism.want_rows(game.rows_visible, must_be_sure=must_be_sure)
        if reaction.pulse:
            self._mechanism.want_pulse(reaction.pulse)
        if isinstance(reaction.command, Guess):
            self._presenter.sound_stop()  # in case the tap was final before it was ever a suspect
        elif reaction.sound:
            self._presenter.play(reaction.sound)
        if panel.notice and (reaction.command or reaction.sound is Sound.REFUSED):
            self._withdraw_notice_soon()

    def _save(self, reaction: Reaction) -> None:
        if self._taps.calibration is not self._calibration:
            self._calibration = self._taps.calibration
            path = calibration_path(self._board.state_dir, self.panel.config.taps.source)
            self._saver.include_file(path, encode_calibration(self._calibration))
        saved = self._saved = reaction.panel.saved
        step = None
        if reaction.command:
            wall_time_s = self._board.wall_time_s()
            step = Step(saved.game_key, saved.steps, wall_time_s, reaction.command, saved.game)
        self._saver.save(saved, step)

    def _announce_losses(self) -> None:
        if self._taps.losses != self._losses:
            self._losses = self._taps.losses
            self._referee.announce("Taps lost: tap again")
            self._withdraw_notice_soon()
        if self._journal.files_set_aside != self._files_set_aside:
            self._files_set_aside = self._journal.files_set_aside
            self._referee.announce("Bad save file set aside")

    def _withdraw_notice_soon(self) -> None:
        at_us = self._board.now_us() + _NOTICE_US
        self._board.call_at(at_us, partial(self._withdraw, self.panel.notice))

    def _withdraw(self, notice: str) -> None:
        if self.panel.notice == notice:
            self._referee.announce("")
            self._update()

    def _present(self) -> None:
        referee, next_us = self._referee, self._buttons.next_going_down_us
        self._may_stop = referee.seats_that_stop(self._board.now_us() + 1, next_us)
        stopped = referee.is_stopped(self._taps.suspects, next_us)
        moving = self._mechanism.is_moving
        self._presenter.show(self.panel, self._fault_causes(), stopped=stopped, moving=moving)

    def _fault_causes(self) -> dict[str, str]:
        causes = {
            "band": "it did not open" if self._saved.band_jammed else None,
            "cover": self._cover.fault,
            "disk": self._saver.fault,
            "display": self._presenter.display.fault,
        }
        heard = dict.fromkeys(self._taps.faults, "it cannot hear taps")
        return (
            {part: cause for part, cause in causes.items() if cause} | heard | self._buttons.faults
        )

    def _power_off_when_ready(self) -> None:
        is_ready = self._saver.is_settled and not self._mechanism.is_moving
        if self.panel.powering_off and is_ready and not self._has_asked_for_power_off:
            self._has_asked_for_power_off = True
            self._board.request_power_off()

    def _wake_when_due(self) -> None:
        times_us = [self._buttons.due_us, self._taps.due_us]
        if (needs_us := self._referee.needs_us) is not None:
            now_us, soon_us = self._board.now_us(), needs_us + _REPORT_SLACK_US
            times_us.append(soon_us if soon_us > now_us else now_us + _RECHECK_US)
        due_us = min((at_us for at_us in times_us if at_us is not None), default=None)
        if self._wake and self._wake[0] != due_us:
            self._wake[1].cancel()
            self._wake = None
        if due_us is not None and self._wake is None:
            self._wake = due_us, self._board.call_at(due_us, self._on_wake)

    def _on_wake(self) -> None:
        self._wake = None
        self._update()
