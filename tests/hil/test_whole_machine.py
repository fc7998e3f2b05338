"""What only the guest can have done to it, or can see."""

from engine import Phase
from tests.hil.guest.machine import INSTALLER
from tests.hil.jumpers import PINS
from tests.hil.linux_board import CONFIG, STATE_DIR, UNIT, through_jumpers
from tests.hil.players import HOLD_US, PAUSE_US, press


def test_the_sandbox_reaches_the_display_and_a_serial_port_plugged_in_later(guest, service):
    shell = guest.link.shell

    def oled_bytes():
        return int(shell("cat /sys/module/bench/parameters/oled_bytes"))

    service.stop()
    before = oled_bytes()
    service.start('taps.source = "tap-board"')
    process = f"/proc/{service.show('MainPID')}"
    assert shell(f"stat -c %U {process}") == "clue-holder"
    assert shell(f"grep -cE '^(Seccomp:.2|CapBnd:.0+)$' {process}/status") == "2"
    service.wait_for(lambda: oled_bytes() - before > 128 * 64 // 8, True)

    shell("modprobe xhci_pci")
    service.wait_for(
        lambda: "/dev/ttyUSB0" in guest.link.call("run", f"ls -l {process}/fd")[1], True
    )
    assert "ID_MM_DEVICE_IGNORE=1" in shell("udevadm info /dev/ttyUSB0")


def test_sudo_holder_leaves_no_file_to_root(guest, service):
    shell = guest.link.shell
    service.prepare()
    process_id = shell(f"umask 077; holder run --config {CONFIG} >/dev/null 2>&1 & echo $!")
    try:
        service.wait_for(service.has_journal, True)
    finally:
        shell(f"kill {process_id}; flock /dev/gpiochip0 true")
    assert shell(f"stat -c '%U %a' {STATE_DIR}/games.sqlite3") == "clue-holder 644"


def test_uninstalling_stops_the_service_and_installing_again_finds_the_data(guest, service):
    shell = guest.link.shell
    service.restore()
    shell(f"systemctl start {UNIT}")
    # The guest has no package index to build another environment from.
    shell(f"cp -al /opt/clue-holder /var/spare && {INSTALLER} --uninstall")
    assert (service.show("LoadState"), service.show("MainPID")) == ("not-found", "0")
    assert shell("find /etc/systemd /etc/udev /opt /usr/local -name '*holder*'") == ""
    assert shell("ls /var/lib/clue-holder/games.sqlite3 /etc/clue-holder/config.toml")

    assert "sudo reboot" in shell(f"mv /var/spare /opt/clue-holder && {INSTALLER}")
    assert "sudo reboot" not in shell(INSTALLER)
    service.wait_for(lambda: service.show("SubState"), "running")


def test_a_pulled_plug_loses_nothing_and_the_menu_powers_off(guest, service, players):
    players.press(PINS.next)
    players.expect_cover(2)
    guest.link.cut()
    guest.switch_on()
    service.link = guest.link
    assert service.show("SubState") == "running"

    service.start(keep_games=True)
    players.expect(phase=Phase.DRAWING, clue=2)
    players.press(PINS.back, HOLD_US)
    players.press(PINS.right)  # the only item in `resuming`
    guest.link.send("play", PAUSE_US, through_jumpers(press(PINS.right)))
    guest.link.wait_for_exit()
    assert "reboot: Power down" in guest.console
