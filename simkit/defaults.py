"""The default sizes and settings that the command line and the Python interface share."""

FEWEST_CHECK_GAMES = 8
FEWEST_STUDY_GAMES = 20
MOST_GAMES = 1_000_000_000
MOST_MINUTES = 1_000_000
THRESHOLD = 2.0  # the smallest effect that matters, in wins in 100 games
TRAIN_MINUTES = 5.0
JUDGE_MINUTES = 3.0
CALIBRATED_LEVEL = "calibrated"
