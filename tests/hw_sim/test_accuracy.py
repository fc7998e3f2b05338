import pytest

from hw_sim.accuracy import edges
from hw_sim.accuracy.__main__ import main
from hw_sim.accuracy.edges import DEBOUNCE, FIRST_EDGE, GUIDED, JOINED, measure, measure_nuisance
from hw_sim.accuracy.nuisance import pen_stroke
from hw_sim.accuracy.score import Score
from hw_sim.accuracy.trials import TrueTap

SINGLE = (TrueTap(1_020_000, 2, 0),)
TIE = (TrueTap(2_020_000, 2, 0), TrueTap(2_030_000, 4, 0))


@pytest.mark.parametrize(
    ("reports", "percentages"),
    [
        ([(1_020_000, 2), (2_020_000, 2), (2_050_000, 4)], (100, 100, 0)),
        ([], (0, 0, 0)),
        # Of the drawers 1, 3, 5 and 6, only 3 should have given the guess to seat 4.
        ([(1_020_000, 2), (2_020_000, 2), (2_050_001, 4)], (100, 75, 0)),
        ([(1_020_000, 2), (1_021_000, 3)], (0, 0, 50)),
        ([(1_020_000, 2), (1_500_000, 2)], (100, 0, 50)),
    ],
    ids=["right", "silent", "outside the window", "echo", "twice"],
)
def test_scoring(reports, percentages):
    score = Score()
    score.add([SINGLE, TIE], reports, seats=6)
    assert score.percentages == percentages


def test_errors_are_counted_by_place_from_the_drawer():
    score = Score()
    score.add([TIE], [(2_020_000, 2)], seats=6)
    assert (score.robbed, score.gifted) == ({1: 1}, {5: 1})


@pytest.mark.parametrize(("surface", "least_ties"), [("bare", 74), (20.0, 95)])
def test_the_detector_beats_both_obvious_methods(surface, least_ties):
    """A small sample, so the bounds are looser than the command's targets."""
    scores = {method: score.percentages for method, score in measure(surface, range(4)).items()}
    singles, ties, phantoms = scores[GUIDED]
    assert min(singles, scores[JOINED][0]) >= 97
    assert ties >= least_ties > scores[FIRST_EDGE][1] + 15
    assert phantoms <= 6 < scores[DEBOUNCE][2] - 30


def test_on_pads_a_pen_names_nobody_and_seldom_masks_a_guess():
    false_guesses, heard = measure_nuisance("pads", range(5), pen_stroke).percentages
    assert (false_guesses, heard >= 90) == (0, True)


def test_the_command_fails_when_a_target_is_missed(monkeypatch, capsys):
    for surface in ("bare", 12.0, 20.0):
        monkeypatch.delitem(edges.TARGETS, surface)
    assert main(["--tables", "1"]) == 0
    monkeypatch.setitem(edges.TARGETS, 30.0, (101, 0, 100))
    assert main(["--tables", "1"]) == 1
    assert capsys.readouterr().out.endswith("Missed the target: −30 dB.\n")
