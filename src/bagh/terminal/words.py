"""What the terminal says: the rules in brief, moves, hints and endings."""

from bagh.coach import Hint
from bagh.coach.analyst import keeping
from bagh.coach.notes import moves_in
from bagh.players import Analysis
from bagh.rules import GOATS, TIGERS, Game, Move, Reason, Rules, Side, Value
from bagh.rules.geometry import NAMES
from bagh.solver.progress import Progress
from bagh.tables.catalogue import solve_command
from bagh.tables.registry import find_tables

HELP = """\
  c3         place a goat on c3
  a1b2       step from a1 to b2, or jump there (a1c1, a1xc1 and a1 c1 all do)
  moves      list the legal moves
  hint       suggest a move, and say how the game stands
  undo       take back your last move
  draw       offer a draw
  resign     give up this game
  block      after a reprieve: play out the forced block
  board      draw the board again, with its FEN
  level N    change the computer's level, from 1 to 8
  new        start again
  save FILE  write the game's record to a new file
  quit       leave (so do Ctrl-C and Ctrl-D)
[T] or [G] marks the piece that has just moved, o where it came from, and x a capture."""


def counted(count: int, thing: str) -> str:
    """`1 move`, `2 moves`."""
    return f"{count} {thing}{'' if count == 1 else 's'}"


def rules_in_brief(rules: Rules) -> str:
    """How each side wins."""
    text = (
        "The goats win by blocking all four tigers. "
        f"The tigers win by jumping {counted(rules.captures, 'goat')}"
    )
    text += ", unless the rest can still force a block. " if rules.reprieve else ". "
    if rules.repetition == "ban":
        return text + "The goats may never repeat a position."
    if rules.repetition == "ban-both":
        return text + "Neither side may repeat a position."
    return text + "A position that occurs three times is a draw."


def describe_move(side: Side, move: Move) -> str:
    """A move in a sentence, with no full stop."""
    if move.origin is None:
        return f"The goats place one on {move}"
    if move.jumped is None:
        return f"The {side} play {move}"
    return f"The tigers play {move.notation()}, capturing the goat on {NAMES[move.jumped]}"


def move_list(moves: tuple[Move, ...]) -> str:
    """Some moves in alphabetical order."""
    return " ".join(sorted(move.notation() for move in moves))


def _standing(analysis: Analysis) -> str:
    value, side = analysis.value, analysis.position.turn
    if value is Value.DRAW:
        return "With best play it is a draw."
    if value is Value.UNDECIDED:
        return "Nobody can force a win, but whoever runs out of new positions first will lose."
    if value is Value.SIEGE:
        text = "It is a siege: the goats could hold forever, but they may not repeat a position."
        if analysis.siege and analysis.siege.plies:
            within = counted(moves_in(analysis.siege.plies), "move")
            text += f" The tigers can win within {within}."
        return text
    if value:
        length = "" if analysis.exact else "at most "
        moves = analysis.plies and (analysis.plies + (value.score(side) > 0)) // 2
        return f"The {value} can force a win" + (
            f" in {length}{counted(moves, 'move')}." if moves else "."
        )
    score = analysis.score or 0
    if abs(score) < 100:
        return "The game looks about even."
    return f"The {GOATS if score > 0 else GOATS.opponent} seem to be ahead."


def hint(given: Hint, analysis: Analysis) -> str:
    """A suggested move with its reason, how the game stands, and how sure that is."""
    reason = f" {given.steps[-1].text}" if given.explained else ""
    text = f"Try {given.move.notation()}.{reason} {_standing(analysis)}"
    if not analysis.exact:
        return text + " (From the search engine, which can be wrong.)"
    free = len(keeping(analysis))
    if free < len(analysis.moves):
        verb = "gives" if free == 1 else "give"
        text += f" {free} of your {len(analysis.moves)} moves {verb} nothing up."
    if analysis.forced_captures is not None:
        text += f" The tigers can force {counted(analysis.forced_captures, 'capture')} in all."
    return text + " (Exact, from the tables.)"


def holding(steps: int) -> str:
    """How long the goats have held."""
    return f"The goats have held for {counted(steps, 'move')} since the last was placed."


def ending(game: Game) -> str:
    """How a finished game ended, and if the goats lost it, what they achieved."""
    outcome, position = game.outcome(), game.position
    moves = sum(each.turn is GOATS for each in game.positions[:-1])
    if not (moves and outcome and outcome.winner is TIGERS):
        return _how_it_ended(game)
    lasted, kept = counted(moves, "move"), 20 - position.captured
    return f"{_how_it_ended(game)} The goats lasted {lasted}, and kept {kept} of 20."


def _how_it_ended(game: Game) -> str:
    outcome, position = game.outcome(), game.position
    text = str(outcome)
    reason = outcome and outcome.reason
    if reason is Reason.CAPTURES:
        text = f"The tigers win: they have captured {counted(position.captured, 'goat')}"
        return text + (", and the rest cannot force a block." if game.rules.reprieve else ".")
    if reason is Reason.BLOCKED:
        return "The goats win: no tiger can step or jump."
    if reason is Reason.BAN:
        return f"{text} The banned steps: {move_list(game.banned_moves)}."
    if reason is Reason.REPRIEVE:
        return f"{text} This is the reprieve. Type block to see it played out."
    return text


def _unbuilt(rules: Rules) -> str:
    return "tables' counts of goats" if find_tables(rules).tables else "tables"


def _how_to_build(rules: Rules) -> str:
    return f"`{solve_command(rules)}` builds them."


def build_news(progress: Progress, rules: Rules) -> str:
    """How the tables' build in the background stands."""
    if progress.stage == "preparing":
        return "Starting to build the tables in the background."
    if progress.stage == "done":
        return "The tables are built."
    if progress.stage == "failed":
        return f"The {_unbuilt(rules)} were not built: {progress.error}. {_how_to_build(rules)}"
    if progress.stage == "counting":
        return f"The tables play now. Adding their counts of goats: {progress.fraction:.0%}."
    return f"The tables are being built in the background: {progress.fraction:.0%}."


def build_unfinished(rules: Rules) -> str:
    """What to do about a build that leaving has ended."""
    return f"The {_unbuilt(rules)} were not finished. {_how_to_build(rules)}"
