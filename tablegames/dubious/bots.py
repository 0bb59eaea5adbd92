"""Bots that fill a seat. Neither can read free text: they carry on as if it did nothing."""

from collections.abc import Callable, Mapping
from random import Random

from tablegames.engine import Move, Refusal, SeatId

from . import moves
from .cards import ON_CARDS, Ability, DubiousCard, abilities_of
from .options import Option
from .state import DECK_SIZE, VP_TO_WIN, InPlay
from .view import DubiousView
from .worth import HARM, MANA, SPITE, card_worth, effect_worth, lasting_worth

_WINNING = 100.0
_NOT_WORTH_IT = -1.0


def random_bot(view: DubiousView, rng: Random) -> Move:
    """Any legal move."""
    if view.collection:
        chosen = rng.sample(view.collection, DECK_SIZE)
        return moves.ChooseDeck(tuple(signed.card.id for signed in chosen))
    if not view.options:
        raise Refusal("The game is not waiting for this player just now.")
    return rng.choice(view.options).move


def sensible_bot(view: DubiousView, rng: Random) -> Move:
    """Takes whatever is worth most for its mana, and hinders the leader."""
    if view.collection:
        best = sorted((signed.card for signed in view.collection), key=card_worth, reverse=True)
        return moves.ChooseDeck(tuple(card.id for card in best[:DECK_SIZE]))
    if not view.options:
        return random_bot(view, rng)
    if len(view.options) == 1:
        return view.options[0].move
    outlook = _Outlook(view)
    # The jitter breaks ties, which would otherwise always fall on the same seat.
    return max(view.options, key=lambda option: outlook.score(option) + rng.random() / 1e4).move


class _Outlook:
    """The table as one player weighs it up."""

    def __init__(self, view: DubiousView) -> None:
        self.view = view
        self.me = next(player for player in view.players if player.seat == view.seat)
        self.vp = {each.seat: each.vp for each in view.players if not each.out}
        self.rivals = max(1, len(self.vp) - 1)
        self.turns = max(1, (VP_TO_WIN - max(self.vp.values())) // 2)

    def score(self, option: Option) -> float:
        """Higher is better. Doing nothing scores 0."""
        move, card = option.move, option.card
        if isinstance(move, moves.Buy):
            wins = self.me.vp + self.me.mana // option.mana >= VP_TO_WIN
            return _WINNING if wins else self._for_its_mana(1, option.mana)
        if isinstance(move, moves.EndTurn):
            wanted = max((held.cost for held in self.view.hand), default=0)
            return move.raise_cap == (self.me.tokens < max(wanted, 6))
        if card is None:
            return 0
        if isinstance(move, moves.PlayCard):
            return self._for_its_mana(self._playing(card, move.onto), option.mana)
        if isinstance(move, moves.Use):
            return self._for_its_mana(self._using(card, move), option.mana)
        if isinstance(move, moves.Aim) and (link := self.view.aiming) and link.ability:
            return self._effect(link.ability, link.host, move.target)
        return card_worth(card, self.rivals)

    def _for_its_mana(self, worth: float, mana: int) -> float:
        return worth / (mana + 0.1) if worth > 0.05 else _NOT_WORTH_IT

    def _threat(self, seat: SeatId) -> float:
        """What setting this player back by 1 VP is worth."""
        if seat == self.me.seat:
            return -1
        return SPITE / self.rivals * (0.6 + self.vp.get(seat, 0) / VP_TO_WIN)

    def _lasting(self, placed: InPlay) -> float:
        return lasting_worth(placed.card, self.rivals, self.turns, placed.host == placed.owner)

    def _placed(self, card_id: str) -> InPlay:
        return next(placed for placed in self.view.field if placed.card.id == card_id)

    def _playing(self, card: DubiousCard, onto: SeatId) -> float:
        worth = lasting_worth(card, self.rivals, self.turns, not onto)
        for ability in card.abilities:
            if ability.when == "on_play":
                aims = self._likely_targets(ability)
                effects = [self._effect(ability, onto or self.me.seat, aim) for aim in aims]
                worth += max(effects, default=0)
        return worth + self.vp.get(onto, 0) / 1000

    def _likely_targets(self, ability: Ability) -> list[str]:
        me = self.me.seat
        if ability.effect not in ON_CARDS:
            return [seat for seat in self.vp if seat != me]
        mine = {"your_card": [True], "their_card": [False], "any_card": [True, False]}
        allowed = mine.get(ability.target, [])
        return [each.card.id for each in self.view.field if (each.owner == me) in allowed]

    def _using(self, card: DubiousCard, move: moves.Use) -> float:
        ability, placed = abilities_of(card)[move.ability], self._placed(card.id)
        worth = self._effect(ability, placed.host, move.target)
        if ability.effect == "gain_mana":
            worth = min(worth, (self.me.tokens - self.me.mana) * MANA) - ability.mana * MANA
        if ability.pay == "sacrifice":
            worth += self._parting(placed) - self._lasting(placed) / 2
        return worth

    def _parting(self, placed: InPlay) -> float:
        parting = [ability for ability in placed.card.abilities if ability.when == "discarded"]
        return sum(effect_worth(ability, self.rivals) for ability in parting)

    def _effect(self, ability: Ability, host: SeatId, target: str) -> float:
        effect = ability.effect
        if effect == "cancel":
            return self._cancelling(target)
        if effect in ON_CARDS:
            placed = self._placed(target)
            harm = HARM[effect] * (self._lasting(placed) + placed.card.cost * MANA / 4)
            harm -= self._parting(placed) if effect == "destroy" else 0
            return harm * self._threat(placed.owner)
        victim = {"opponent": target, "host": host}.get(ability.target)
        if effect in ("lose_vp", "steal_vp"):
            others = [seat for seat in self.vp if seat != self.me.seat]
            everyone = {"opponents": others, "everyone": list(self.vp), "you": [self.me.seat]}
            return sum(
                min(ability.amount, self.vp.get(seat, 0))
                * (self._threat(seat) + (effect == "steal_vp"))
                for seat in ([victim] if victim else everyone[ability.target])
            )
        worth = effect_worth(ability, self.rivals, at_home=host == self.me.seat)
        return worth - self.vp.get(victim or "", 0) / 1000

    def _cancelling(self, number: str) -> float:
        stack = [stacked.link for stacked in self.view.stack]
        link = next(link for link in stack if str(link.number) == number)
        cancelled = any(each.target == number and each.seat == self.me.seat for each in stack)
        if link.ability is None or cancelled:
            return 0
        worth = effect_worth(link.ability, self.rivals, at_home=link.host == link.seat)
        return worth * (1 if link.target == self.me.seat else self._threat(link.seat))


BOTS: Mapping[str, Callable[[DubiousView, Random], Move]] = {
    "random": random_bot,
    "sensible": sensible_bot,
}
