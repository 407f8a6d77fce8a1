"""Join the game in a link with the one that is saved. A link only ever adds to a game."""

from dataclasses import replace
from typing import Literal

from bagh.app.by_message.link import Letter
from bagh.app.duels import other_seat
from bagh.app.refusals import Refusal
from bagh.app.saved.game import Played, SavedGame, Seat, identity_of, name_tags, off_the_board
from bagh.app.saved.journal import common_length
from bagh.app.saved.store import Shelf
from bagh.rules import GOATS, TIGERS, Game, Reason, Side

#: `own` and `same` add nothing, and `old` is behind. `crossed` met a resignation on its way, and
#: `elsewhere` holds something that the person did on another device.
News = Literal["new", "moved", "own", "same", "old", "crossed", "elsewhere"]


def _joined(one: Game, other: Game) -> Game | None:
    """The game that holds both; None if they contradict each other.

    A resignation may cross with the opponent's move. Both stand, unless the move ends the game.
    """
    short, long = sorted((one, other), key=lambda game: (game.ply, bool(game.outcome())))
    if (one.rules, one.start) != (other.rules, other.start):
        return None
    if long.moves[: short.ply] != short.moves:
        return None
    ending = short.outcome()
    if not ending or (short.ply, ending) == (long.ply, long.outcome()):
        return long
    crossing = ending.reason is Reason.RESIGNATION and ending.winner is short.turn
    if not crossing or long.ply != short.ply + 1:
        return None
    if not long.outcome():
        long = long.copy()
        long.end(ending)
    return None if off_the_board(long.outcome()) and long.outcome() != ending else long


def _games_of(saved: SavedGame) -> list[Game]:
    return Letter.of(saved).games


def _fitting(copies: list[SavedGame], letter: Letter) -> tuple[SavedGame, list[Game]] | None:
    """The copy that the letter agrees with, and the games of both together."""
    for copy in copies:
        pairs = zip(_games_of(copy), letter.games, strict=True)
        games = [_joined(here, there) for here, there in pairs]
        if None not in games:
            return copy, list(filter(None, games))
    return None


def _contradiction(saved: SavedGame, letter: Letter) -> Refusal:
    pairs = zip(_games_of(saved), letter.games, strict=True)
    here, there = next(pair for pair in pairs if not _joined(*pair))
    same = common_length(here.moves, there.moves)
    number = (same + (here.start.turn is TIGERS)) // 2 + 1
    if same == min(here.ply, there.ply):
        message = f"the link and your game disagree on how the game ended, at move {number}"
        return Refusal(409, message, "link-ends-otherwise", game=saved.id, number=number)
    ours, theirs = (game.moves[same].notation() for game in (here, there))
    message = f"the link changes move {number}: it has {theirs}, and your game has {ours}"
    details = {"game": saved.id, "ours": ours, "theirs": theirs}
    return Refusal(409, message, "link-differs", number=number, **details)


def _news(saved: SavedGame, letter: Letter, game: Game) -> News:
    here, there, both = (Played.of(each) for each in (saved.replay(), letter.games[-1], game))
    if here == there:
        return "own" if letter.sender == saved.side else "same"
    if both != there:
        return "old" if both == here else "crossed"
    own_move = any(at.turn == saved.side for at in game.positions[len(here.moves.split()) : -1])
    ending = game.outcome() if off_the_board(game.outcome()) and not here.outcome else None
    if ending and ending.winner is None:
        return "moved" if saved.offer == saved.side and not own_move else "elsewhere"
    return "elsewhere" if own_move or (ending and ending.winner != saved.side) else "moved"


def _updated(saved: SavedGame, letter: Letter, games: list[Game]) -> SavedGame:
    game, there = games[-1], letter.games[-1]
    offer = there.turn.opponent if letter.offer else None
    changed = saved.holding(game)
    if game.ply == len(saved.moves.split()):
        offer = saved.offer or (offer if there.ply == game.ply else None)
    if changed.steps != saved.steps or Played.of(there) == Played.of(game):
        changed.shared = len(changed.steps)
        changed.unsent = saved.unsent and saved.offer == saved.side == game.turn.opponent
        changed.unsent &= not letter.offer and not game.outcome()
    known = zip((GOATS, TIGERS), letter.names, strict=True)
    names = (
        name if name and side is letter.sender else saved.name(side) or name for side, name in known
    )
    first = Played.of(games[0]) if saved.first else None
    return replace(changed, offer=offer, tags=name_tags(*names), first=first)


def _take(shelf: Shelf, letter: Letter, seat: Seat, keep_both: bool) -> tuple[SavedGame, News]:
    copies = _copies(shelf, letter.key, letter.duel)
    if fitting := _fitting(copies, letter):
        saved, games = fitting
        news, changed = _news(saved, letter, games[-1]), _updated(saved, letter, games)
        if (
            news == "old"
            or replace(changed, revision=saved.revision, updated=saved.updated) == saved
        ):
            return saved, news
        return shelf.put(changed), news
    if copies and not keep_both:
        raise _contradiction(copies[0], letter)
    game = letter.games[-1]
    saved = SavedGame.new(
        game,
        copies[0].side if copies else seat,
        kind="message",
        key=letter.key,
        tags=name_tags(*letter.names),
        duel=letter.duel,
        first=Played.of(letter.games[0]) if letter.duel == 2 else None,
        offer=game.turn.opponent if letter.offer else None,
    )
    return shelf.add(replace(saved, shared=len(saved.steps))), "new"


def _copies(shelf: Shelf, key: str, duel: int) -> list[SavedGame]:
    copies = shelf.copies(identity_of(key, duel))
    return [copy for copy in copies if (copy.kind, copy.duel) == ("message", duel)]


def receive(shelf: Shelf, letter: Letter, keep_both: bool) -> tuple[SavedGame, News]:
    """Save what a letter adds. Whoever has not seen its game takes the seat opposite its sender.

    One that contradicts the saved game is refused, or with `keep_both` saved beside it.
    """
    seat: Side = letter.sender.opponent
    if letter.duel != 2:
        return _take(shelf, letter, seat.value, keep_both)
    if _copies(shelf, letter.key, 2) and not _copies(shelf, letter.key, 1):
        return _take(shelf, letter, seat.value, keep_both)  # The first game was deleted.
    goats, tigers = letter.names
    earlier = Letter(letter.key, seat, False, 1, (tigers, goats), letter.games[:1])
    first, _ = _take(shelf, earlier, letter.sender.value, keep_both)
    games = [first.replay(), letter.games[1]]
    saved, news = _take(shelf, replace(letter, games=games), other_seat(first.side), keep_both)
    return saved, "moved" if news == "new" and first.revision > 1 else news
