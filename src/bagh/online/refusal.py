"""The server's refusals. A page translates them by their codes."""

from bagh.app.refusals import Refusal

REFUSALS = {
    "online-bad-message": (400, "the message is not understood: {cause}"),
    "online-host": (400, "this server does not answer to {name}: its host can add it with --url"),
    "online-no-cookie": (403, "a seat is held by a cookie, and this browser sent none"),
    "online-watching": (403, "only the two players can do that"),
    "online-no-game": (404, "there is no such game; it may have expired"),
    "online-damaged": (404, "this game was damaged on the server's disk, and cannot be opened"),
    "online-seats-taken": (409, "both seats are taken, but you can watch"),
    "online-waiting": (409, "the game has not begun: the other seat is empty"),
    "online-over": (409, "the game is over"),
    "online-not-over": (409, "the game is not over yet"),
    "online-not-your-turn": (409, "it is not your turn"),
    "online-stale": (409, "the position has changed since then"),
    "online-begun": (409, "both sides have moved, so the game can no longer be cancelled"),
    "online-no-offer": (409, "that offer is no longer open"),
    "online-offered": (409, "you have already asked; you may ask again after the next move"),
    "online-nothing-to-take-back": (409, "you have no move to take back"),
    "online-many-offers": (409, "this game has had too many offers"),
    "online-binding": (409, "that cannot be done in a tournament, or before a duel is over"),
    "online-name": (422, "a name needs a letter, and at most {limit} characters"),
    "online-name-taken": (409, "that name looks the same as {name}, who is here already"),
    "online-no-tournament": (404, "there is no such tournament"),
    "online-no-player": (404, "there is no such player"),
    "online-no-pairing": (404, "there is no such pairing of two players"),
    "online-no-key": (403, "that private link is cut short, used up or replaced"),
    "online-not-organiser": (403, "only the organiser can do that"),
    "online-joined": (409, "this browser already plays here, as {name}"),
    "online-few-players": (409, "a round needs at least two players"),
    "online-many-players": (409, "a tournament may have at most {limit} players"),
    "online-rounds": (422, "the number of rounds must be from {least} to {limit}"),
    "online-round-unfinished": (409, "round {number} still has a pairing with no result"),
    "online-last-round": (409, "the last round has been paired"),
    "online-bad-result": (422, "give the scores 1-0, 0-1, 0.5-0.5 or 0-0, or a duel's two games"),
    "online-many-games": (429, "you have {limit} unfinished games: finish or cancel one first"),
    "online-many-new-games": (429, "too many new games: try again in {seconds} s"),
    "online-too-fast": (429, "too many requests: try again in {seconds} s"),
    "online-engine-time": (429, "your share of engine time is used up: try again in {seconds} s"),
    "online-engine-busy": (429, "the engine is busy: try again in a moment"),
    "online-many-connections": (429, "too many connections: close some tabs, or try later"),
    "online-storage": (503, "the server could not use its disk, so nothing was changed"),
    "online-disk-full": (507, "the server's disk is full, so nothing was changed"),
}


class RefusalError(Refusal):
    """A request that the server will not or cannot carry out. Nothing has changed."""

    def __init__(self, code: str, **details: str | int) -> None:
        status, message = REFUSALS[code]
        super().__init__(status, message.format(**details), code, **details)
