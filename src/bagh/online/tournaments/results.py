"""What a tournament's games and its organiser's entries add up to."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable

from bagh.online.refusal import RefusalError
from bagh.online.stored_games import Summary
from bagh.online.tournaments.state import Entry, Pairing, Tournament
from bagh.online.tournaments.views import PairingView, RoundView, Standing
from bagh.rules import GOATS, TIGERS, GoatResult

_SCORES = ([1, 0], [0, 1], [0.5, 0.5], [0, 0])


def _duel_scores(first: GoatResult, second: GoatResult) -> list[float]:
    return [first.score_against(second), second.score_against(first)]


def checked(entry: Entry, duels: bool) -> Entry:
    """An entry with its scores, which are worked out if it gives a duel's games."""
    if duels and len(entry.games) == 2 and not (entry.scores or entry.forfeit):
        results = (GoatResult(**vars(game)) for game in entry.games)
        return Entry(scores=_duel_scores(*results), games=entry.games)
    if entry.games or entry.scores not in _SCORES or (entry.forfeit and all(entry.scores)):
        raise RefusalError("online-bad-result")
    return Entry(scores=entry.scores, forfeit=entry.forfeit or not any(entry.scores))


class Results:
    """A tournament and its games at one moment. Standings are never stored, only worked out."""

    def __init__(self, tournament: Tournament, games: Iterable[Summary]) -> None:
        self.tournament = tournament
        self.games = {game.setup.id: game for game in games}
        self._after = {game.setup.follows: game for game in self.games.values()}
        self.names = {player.id: player.name for player in tournament.players}
        #: It grows whenever anything but a move happens.
        self.revision = tournament.revision + sum(bool(g.outcome) for g in self.games.values())

    def games_of(self, pairing: Pairing) -> list[Summary]:
        """A pairing's online games so far."""
        first = self.games.get(pairing.game or "")
        second = first and self._after.get(first.setup.id)
        return [game for game in (first, second) if game]

    def scores(self, pairing: Pairing) -> list[float] | None:
        """Each player's points, once the pairing is decided. The organiser's entry prevails."""
        if len(pairing.players) == 1:
            return [1.0]
        if pairing.entry:
            return pairing.entry.scores
        results = [result for game in self.games_of(pairing) if (result := game.goat_result)]
        if len(results) < 1 + self.tournament.duels:
            return None
        if self.tournament.duels:
            return _duel_scores(*results)
        return {GOATS: [1.0, 0.0], TIGERS: [0.0, 1.0], None: [0.5, 0.5]}[results[0].winner]

    @functools.cached_property
    def rounds(self) -> list[RoundView]:
        """The rounds so far."""
        rounds = []
        for number, each in enumerate(self.tournament.rounds, 1):
            pairings = [self._view(board, pairing) for board, pairing in enumerate(each, 1)]
            finished = all(pairing.scores for pairing in pairings)
            rounds.append(RoundView(number=number, finished=finished, pairings=pairings))
        return rounds

    @functools.cached_property
    def standings(self) -> list[Standing]:
        """By points, then the opponents' points, then those of the opponents who were beaten."""
        met: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        for pairing in (pairing for each in self.rounds for pairing in each.pairings):
            # Reversed, a bye's one player is their own opponent.
            ids = pairing.player_ids
            for player, opponent, score in zip(ids, ids[::-1], pairing.scores or (), strict=False):
                met[player].append((opponent, score))
        points = Counter({player: sum(score for _, score in met[player]) for player in met})
        merits = {
            player.id: (
                float(points[player.id]),
                float(sum(points[opponent] for opponent, _ in met[player.id])),
                float(sum(points[opponent] * score for opponent, score in met[player.id])),
            )
            for player in self.tournament.players
            if player.status != "waiting"
        }
        order = sorted(merits.values(), reverse=True)
        return [
            Standing(
                rank=order.index(merit) + 1,
                player=number,
                name=self.names[number],
                points=merit[0],
                opponents_points=merit[1],
                beaten_points=merit[2],
                withdrawn=self.tournament.player(number).status == "withdrawn",
            )
            for number, merit in sorted(merits.items(), key=lambda each: each[1], reverse=True)
        ]

    def _view(self, board: int, pairing: Pairing) -> PairingView:
        entry, games = pairing.entry, self.games_of(pairing)
        goats = [game.goat_result for game in games if game.goat_result]
        if entry and entry.games:
            goats = [GoatResult(**vars(game)) for game in entry.games]
        return PairingView(
            board=board,
            players=[self.names[number] for number in pairing.players],
            player_ids=pairing.players,
            games=[game.setup.id for game in games],
            goats=goats,
            scores=self.scores(pairing),
            entered=entry is not None,
            forfeit=bool(entry and entry.forfeit),
        )
