import socket

from holder.board.systemd import report_ready
from hw_sim.machine.clock import VirtualClock


def test_systemd_hears_that_it_is_ready_and_then_twice_in_each_watchdog_period(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "1000")
    clock = VirtualClock()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.setblocking(False)
        report_ready(clock)
        clock.run_until(1000)
        assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
    clock.run_until(2000)
    assert clock.next_us() == 2500, "it goes on when nobody listens"
