"""The default sizes and settings that the command line and the Python interface share."""

from pathlib import Path

DEMO_FOLDER = Path("reports/demo")
FEWEST_CHECK_GAMES = 8
MOST_GAMES = 1_000_000_000
MOST_MINUTES = 1_000_000
THRESHOLD = 2.0  # the smallest effect that matters, in wins in 100 games
COMPARE_GAMES = 200_000
COMPARE_MARGIN = 1.0  # in wins in 100 games
TUNE_GAMES = 100_000
TUNE_CHECK_GAMES = 8000
TRAIN_MINUTES = 5.0
FEWEST_TRAIN_GAMES = 20
WHATIF_GAMES = 20_000
JUDGE_MINUTES = 3.0
FEWEST_JUDGE_GAMES = 20
BALANCE_GAMES = 150_000
BALANCE_CHECK_GAMES = 60_000
CALIBRATE_GAMES = 100_000
CALIBRATE_CHECK_GAMES = 20_000
CALIBRATED_LEVEL = "calibrated"
SURVEY_GAMES = 100

# play
PORT = 8765
PERSON = "person"
