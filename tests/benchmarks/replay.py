"""Replay's processor time beside another release's: python -m tests.benchmarks.replay HOLDER

Each release learns a modelled bare top from the same traces, and replays the same four minutes of
single taps and ties. The whole command is timed, start-up included.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from holder.taps.core.findings import RATE_HZ
from holder.taps.traces.edge_file import HEADER, format_edge
from holder.taps.traces.wav_file import WavWriter
from hw_sim.accuracy.bench import EdgeBench, WaveformBench

SEATS, TRIALS_OF_EACH, RUNS, TARGET = 6, 120, 3, 0.5


def write_edges(path, edges):
    path.write_text(HEADER + "".join(map(format_edge, edges)))


def write_wav(path, blocks):
    with path.open("wb") as file:
        writer = WavWriter(file, SEATS, RATE_HZ)
        for start_us, samples in blocks:
            writer.write(start_us - blocks[0][0], samples)
        writer.finish()


def processor_s(holder, *words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([holder, "taps", *words], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ratio(kind, write, folder, holders):
    bench, play = kind(SEATS, "bare", seed=1), folder / "play"
    turns = [folder / f"seat{seat}" for seat in range(1, SEATS + 1)]
    for seat, path in enumerate(turns, 1):
        write(path, bench.taps_at([seat] * 8))
    write(play, bench.signal(bench.trials.play(TRIALS_OF_EACH, TRIALS_OF_EACH)))
    files = {holder: folder / f"{n}.json" for n, holder in enumerate(holders)}
    for holder, file in files.items():
        processor_s(holder, "learn", *turns, "--out", file)
    runs = [
        [processor_s(holder, "replay", play, "--calibration", files[holder]) for holder in holders]
        for _ in range(RUNS)
    ]
    ours_s, theirs_s = map(min, zip(*runs, strict=True))
    print(f"{bench.source}: {ours_s:.2f} s against {theirs_s:.2f} s, {ours_s / theirs_s:.2f} times")
    return ours_s / theirs_s


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    both = Path(sys.executable).with_name("holder"), sys.argv[1]
    with tempfile.TemporaryDirectory() as name:
        kinds = (EdgeBench, write_edges), (WaveformBench, write_wav)
        ratios = [ratio(kind, write, Path(name), both) for kind, write in kinds]
    sys.exit(0 if max(ratios) <= TARGET else 1)
