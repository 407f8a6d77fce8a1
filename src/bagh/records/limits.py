"""How much the readers take. A file may be any size, since they hold one game at a time."""

#: In one game, its variations included.
MAX_PLIES = 100_000
#: Variations inside variations.
MAX_NESTING = 64
#: Characters in one line, and in one game.
MAX_LINE = 2_000_000
MAX_GAME = 4_000_000
#: Tags of one game.
MAX_TAGS = 1000
#: Lines in a row that hold no game.
MAX_TITLE_LINES = 1000
#: Games in a file of openings, which is held whole.
MAX_OPENINGS = 100_000
