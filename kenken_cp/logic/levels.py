"""The levels of difficulty, easiest first."""

EASY, MEDIUM, HARD, EXPERT, EXTREME = LEVELS = ("easy", "medium", "hard", "expert", "extreme")
