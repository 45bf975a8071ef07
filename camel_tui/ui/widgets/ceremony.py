"""The end of a game: the cards turn over one by one, the podium rises, and confetti falls."""

from collections.abc import Iterator, Sequence
from random import Random

from rich.cells import cell_len
from textual.content import Content

from camel_tui.analysis.story import RunningScore
from camel_tui.notation.prose import counted
from camel_tui.notation.summary import status
from camel_tui.rules.moves import PILES
from camel_tui.rules.scoring import card_payouts
from camel_tui.rules.state import Card, View
from camel_tui.ui.motion import Motion
from camel_tui.ui.paint import (
    MUTED,
    STRONG,
    card_face,
    centred,
    coat,
    fit,
    letter,
    line,
    short_names,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.canvas import Canvas
from camel_tui.ui.widgets.panel import Panel
from camel_tui.ui.widgets.results import amount, finishing_order
from camel_tui.ui.widgets.sprites import LARGE

_STAGE = 9  # rows
_STEP_WIDTH, _SCORE_WIDTH = 20, 13
_TURNING = (9, 9, 9, 5, 1, 5)  # a card's width, frame by frame
_CARD_FRAMES, _ALL_CARDS_FRAMES, _PODIUM_FRAMES = 18, 200, 50
_CONFETTI = 36


class Ceremony(Panel):
    def __init__(self, view: View, score: RunningScore | None) -> None:
        super().__init__(Scene(view))
        self._view, self._motion = view, Motion(self, self.redraw)
        self._paid = [it for pile in PILES for it in card_payouts(view, pile)]
        self._pace = min(_CARD_FRAMES, _ALL_CARDS_FRAMES // max(1, len(self._paid)))
        self._score = score
        self.in_suspense = False  # true until the animation reaches the podium
        self.styles.height = _STAGE + len(view.players) + 4 + bool(score)

    def on_mount(self) -> None:
        self._motion.start(self._pace * len(self._paid) + _PODIUM_FRAMES)
        self.in_suspense = self._motion.frame is not None

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        assert self._view.last_leg
        stage, frame = Canvas(width, _STAGE), self._motion.frame
        turned, moment = divmod(frame, self._pace) if frame is not None else (len(self._paid), 0)
        if turned < len(self._paid):
            card, pay = self._paid[turned]
            moment = moment * _CARD_FRAMES // self._pace
            headline = f"The {card.pile} pile: {self._view.names[card.seat]}'s card"
            self._draw_card(stage, card, pay, moment)
            turned += moment >= len(_TURNING)
        else:
            headline, turned = status(self._view), len(self._paid)
            self.in_suspense &= frame is None
            since = _PODIUM_FRAMES if frame is None else frame - self._pace * turned
            self._draw_confetti(stage, since)
            self._draw_podium(stage, sunk=max(0, _STAGE - since))
        yield centred(line((headline, STRONG)), width)
        yield from stage.rows()
        yield centred(finishing_order(self._view.last_leg), width)
        yield ""
        rows = list(self._placings(turned))
        if self._score:
            rows = self._with_score(rows, self._score, told=turned == len(self._paid))
        yield from (centred(row, width) for row in rows)

    def _draw_card(self, stage: Canvas, card: Card, pay: int, moment: int) -> None:
        assert card.racer
        width, face_up = _TURNING[moment] if moment < len(_TURNING) else 9, moment > 4
        style = f"bold $ink-{card.racer} on {coat(card.racer)}" if face_up else "$sand-ink on $sand"
        for y in range(1, 6):
            mark = (card.racer if width == 9 else letter(card.racer)) if face_up else "?"
            stage.centre(0, stage.width, y, f"{mark if y == 3 else '':^{width}}", style)
        if moment >= len(_TURNING):
            verdict = f"Right: {pay} coin{'s' * (pay != 1)}" if pay > 0 else "Wrong: a coin is lost"
            stage.centre(0, stage.width, 7, verdict, "bold $success" if pay > 0 else "bold $error")

    def _draw_confetti(self, stage: Canvas, frame: int) -> None:
        chance, racers = Random(0), self._view.position.edition.racers
        for _ in range(_CONFETTI):
            x, rest, speed = chance.randrange(stage.width), chance.randrange(7), chance.random()
            y = round(rest - (_PODIUM_FRAMES - frame) * (0.15 + 0.25 * speed))
            y = y % _STAGE if frame > _STAGE else -1
            stage.put(x, y, chance.choice("·✦▪•"), coat(chance.choice(racers)))

    def _draw_podium(self, stage: Canvas, sunk: int) -> None:
        """Draws the first three on their steps, with the winner and a camel in the middle."""
        view, coins = self._view, [player.coins for player in self._view.players]
        names, middle = short_names(view.names, _STEP_WIDTH - 2), (stage.width - _STEP_WIDTH) // 2
        for seat, offset in zip(_by_coins(coins), (0, -1, 1), strict=False):
            rank, x = _rank(coins, seat), middle + offset * _STEP_WIDTH
            stone = "bold $background on $primary" if rank == 1 else "bold $sand-ink on $sand-dark"
            top = _STAGE - 1 - (4 - rank) + sunk
            stage.centre(x, _STEP_WIDTH, top - 1, f" {names[seat]} ", "bold")
            for y in range(top, _STAGE - 1):
                stage.put(x, y, f"{rank if y == top else '':^{_STEP_WIDTH}}", stone)
            if rank == 1:
                racer, left = view.position.ranking[0], x + (_STEP_WIDTH - LARGE.width) // 2
                stage.camel(left, top - 1, LARGE, racer)
        stage.put(0, _STAGE - 1, " " * stage.width, "on $surface")

    def _placings(self, turned: int) -> Iterator[Content]:
        view = self._view
        assert view.last_leg
        coins, width = list(view.last_leg.coins), max(map(cell_len, view.names))
        for card, pay in self._paid[:turned]:
            coins[card.seat] = max(0, coins[card.seat] + pay)
        yield line((f"{'':{width + 4}}  legs cards coins  {'winner':8}{'loser':5}", MUTED))
        for seat in _by_coins(coins):
            mine = [(n < turned, *it) for n, it in enumerate(self._paid) if it[0].seat == seat]
            piles = [line(*(_face(it, up) for up, it, _ in mine if it.pile == p)) for p in PILES]
            yield line(
                (f"{_rank(coins, seat):>2}. ", MUTED),
                (fit(view.names[seat], width), STRONG if _rank(coins, seat) == 1 else ""),
                f"{view.last_leg.coins[seat]:>6}",
                amount(sum(pay for up, _, pay in mine if up)),
                (f"{coins[seat]:>6}  ", "bold $warning"),
                piles[0].truncate(8, pad=True),
                piles[1].truncate(5, pad=True),
            )

    def _with_score(self, table: list[Content], score: RunningScore, told: bool) -> list[Content]:
        """Adds the evening's score to the table. It stays blank until the last card is turned up,
        since it would give the result away."""
        if not told:
            return [row.pad_right(_SCORE_WIDTH) for row in (*table, Content())]
        standings = list(zip(score.wins, score.coins, strict=True))
        leaders = score.leaders
        cells = [(" wins total", MUTED)] + [
            (f"{score.wins[seat]:>5}{score.coins[seat]:>6}", STRONG if seat in leaders else "")
            for seat in _by_coins([player.coins for player in self._view.players])
        ]
        rows = [line(row, (" │", "$frame"), cell) for row, cell in zip(table, cells, strict=True)]
        who = f"{self._view.names[leaders[0]]} leads" if len(leaders) == 1 else "The lead is shared"
        (wins, coins), games = max(standings), counted(score.games, "game")
        lead = f" after {games}, with {counted(wins, 'win')} and {counted(coins, 'coin')}"
        return [*rows, line((who, STRONG), lead)]


def _face(card: Card, up: bool) -> Content | str:
    return card_face(card.racer) if up and card.racer else "?"


def _by_coins(coins: Sequence[int]) -> list[int]:
    return sorted(range(len(coins)), key=lambda seat: -coins[seat])


def _rank(coins: Sequence[int], seat: int) -> int:
    return 1 + sum(other > coins[seat] for other in coins)
