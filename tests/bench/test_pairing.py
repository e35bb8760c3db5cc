import runpy
from pathlib import Path

BENCH = runpy.run_path(str(Path(__file__).parents[2] / "bench" / "pairing.py"))


def test_pairing_by_rating_ranks_better_in_as_many_fights_and_its_intervals_hold():
    def measured(play):
        fields = [BENCH["Field"](20, 400, trial) for trial in range(30)]
        for field in fields:
            play(field)
        return BENCH["mean_measures"](fields)

    round_robin_error, _ = measured(lambda field: field.play_round_robin(2))
    error, covered = measured(lambda field: field.play_rounds(2 * 19))
    assert error < 0.85 * round_robin_error
    assert covered > 0.94
