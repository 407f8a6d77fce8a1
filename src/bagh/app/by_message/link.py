"""The link of a game by message: `/m/`, the version's digit, and bytes in base 32.

Letters and digits in one case are what chat apps leave alone. In version 1 the bytes are, with
numbers big-endian and each text as a byte of length and then UTF-8:

    2   the number of bytes in all, which tells a cut link from a changed one
    6   the game's key
    1   1 if the tigers sent it, + 2 if the side that moved last offers a draw,
        + 4 times which game of a duel it is
    .   texts: the rules and the starting FEN, each empty if usual; the goats' and tigers' names
        then each game, of which a duel's second link has both:
    1     its ending off the board, as a place in `_ENDINGS`
    2     its number of plies
    2     the length of the next field
    .     one number whose digits, the least first, are the moves: each is the move's place among
          the legal moves, sorted as text, and its base is how many those are
    4   the CRC-32 of all that
"""

import base64
import io
import re
import struct
import unicodedata
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote

from bagh.app.saved.game import KEY_BYTES, SavedGame
from bagh.errors import InputError
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, Outcome, Position, Reason, Side

VERSION, MAX_NAME = 1, 40
_ENDINGS = (
    None,
    Outcome(GOATS, Reason.RESIGNATION),
    Outcome(TIGERS, Reason.RESIGNATION),
    Outcome(None, Reason.AGREEMENT),
)
_HEAD, _GAME = struct.Struct(f">H{KEY_BYTES}sB"), struct.Struct(">BHH")
_LINK = re.compile(r"/m/([0-9]{1,3})([a-z2-7]*)")
#: What mail and chat apps put into a long link when they wrap it or quote it.
_WRAPPING = re.compile(r"[\s>\u00ad\u200b-\u200f\u2060\ufeff-]")


@dataclass(frozen=True)
class Letter:
    """What a link says. All but `key` and `games` is about the last of its games."""

    key: str
    sender: Side
    offer: bool
    duel: int
    names: tuple[str, str]
    games: list[Game]

    @classmethod
    def of(cls, saved: SavedGame) -> "Letter":
        """What the person has to tell the other player."""
        played = [saved.first, saved] if saved.first else [saved]
        games = [each.on(Game(saved.rules, saved.start)) for each in played]
        offer = saved.offer is saved.turn.opponent and not saved.outcome
        names = saved.name(GOATS)[:MAX_NAME], saved.name(TIGERS)[:MAX_NAME]
        return cls(saved.key, Side(saved.side), offer, saved.duel, names, games)


def _packed(game: Game) -> bytes:
    number, weight, again = 0, 1, Game(game.rules, game.start)
    for move in game.moves:
        legal = sorted(again.legal_moves, key=str)
        number += weight * legal.index(move)
        weight *= len(legal)
        again.play(move)
    moves = number.to_bytes((number.bit_length() + 7) // 8)
    ending = _ENDINGS.index(game.outcome()) if game.outcome() in _ENDINGS else 0
    return _GAME.pack(ending, game.ply, len(moves)) + moves


def write(letter: Letter) -> str:
    """What follows `/m/`."""
    game = letter.games[0]
    rules = "" if game.rules == TRADITIONAL else str(game.rules)
    start = "" if game.start == Position() else game.start.fen()
    texts = (text.encode() for text in (rules, start, *letter.names))
    rest = b"".join([*(bytes([len(text)]) + text for text in texts), *map(_packed, letter.games)])
    flags = (letter.sender is TIGERS) + 2 * letter.offer + 4 * letter.duel
    data = _HEAD.pack(_HEAD.size + len(rest) + 4, bytes.fromhex(letter.key), flags) + rest
    code = base64.b32encode(data + zlib.crc32(data).to_bytes(4))
    return f"{VERSION}{code.decode().rstrip('=').lower()}"


def _bytes_in(text: str) -> bytes:
    """The sound bytes of the last link in a text, which may be a whole message."""
    plain = _WRAPPING.sub("", unicodedata.normalize("NFKC", unquote(unquote(text))).lower())
    if not (links := _LINK.findall(plain)):
        raise InputError("there is no link to a game in this text", "link-missing")
    version, code = links[-1]
    if int(version) > VERSION:
        raise InputError("this link is from a newer bagh: update bagh", "address-newer")
    data = base64.b32decode(code + "a" * (-len(code) % 8), casefold=True)[: len(code) * 5 // 8]
    length = int.from_bytes(data[:2])
    if len(data) < max(length, _HEAD.size):
        raise InputError("the link is cut short: ask for the whole of it", "link-cut")
    data, checksum = data[: length - 4], data[length - 4 : length]
    if int(version) != VERSION or zlib.crc32(data).to_bytes(4) != checksum:
        raise _damaged()
    return data


def _damaged() -> InputError:
    return InputError("the link was changed on its way: ask for it again", "link-damaged")


def _unpacked(source: io.BytesIO, game: Game, check_length: Callable[[int], None]) -> Game:
    ending, plies, length = _GAME.unpack(source.read(_GAME.size))
    check_length(plies)
    if length > plies:  # No position has 256 moves.
        raise ValueError
    number = int.from_bytes(source.read(length))
    for _ in range(plies):
        legal = sorted(game.legal_moves, key=str)
        number, place = divmod(number, len(legal))
        game.play(legal[place])
    if outcome := _ENDINGS[ending]:
        game.end(outcome)
    return game


def read(text: str, check_length: Callable[[int], None]) -> Letter:
    """Read the link in a text. `check_length` may refuse a game by its number of plies."""
    source = io.BytesIO(_bytes_in(text))
    try:
        _, key, flags = _HEAD.unpack(source.read(_HEAD.size))
        rules, start, goats, tigers = (source.read(ord(source.read(1))).decode() for _ in range(4))
        empty, duel = Game(rules or TRADITIONAL, start or None), flags >> 2
        games = [_unpacked(source, empty.copy(), check_length) for _ in range(1 + (duel == 2))]
    except (ValueError, TypeError, IndexError, ZeroDivisionError, struct.error):
        raise _damaged() from None
    if duel > 2 or (duel == 2 and not games[0].outcome()):
        raise _damaged()
    sender, names = TIGERS if flags & 1 else GOATS, (goats[:MAX_NAME], tigers[:MAX_NAME])
    return Letter(key.hex(), sender, bool(flags & 2), duel, names, games)
