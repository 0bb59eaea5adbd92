"""The table as one bot weighs it up: what each move is worth just now, in VP."""

from functools import lru_cache

from tablegames.engine import Move, SeatId

from . import moves
from .cards import ON_CARDS, Ability, DubiousCard, abilities_of
from .options import Option
from .setup import DubiousSetup
from .state import InPlay, Phase
from .view import DubiousView
from .worth import (
    SPITE,
    TRIFLE,
    Market,
    card_worth,
    effect_worth,
    harm_done,
    lasting_worth,
    market_of,
)

_TAKES_VP = ("lose_vp", "steal_vp")
_MAY_BE_MINE = {"your_card": (True,), "their_card": (False,), "any_card": (True, False)}


@lru_cache(maxsize=4096)
def _horizon(house: DubiousSetup, players: int, most_vp: int, round: int) -> tuple[Market, int]:
    """What things are worth, and for about how many more turns."""
    market = market_of(house, max(1, players - 1))
    to_finish = (house.vp_to_win - most_vp) // market.pace
    return market, max(1, min(to_finish, house.last_round - round))


class Outlook:
    def __init__(self, view: DubiousView) -> None:
        self.view = view
        self.me = view.players[view.house.seats.index(view.seat)]
        self.vp = {each.seat: each.vp for each in view.players if not each.out}
        self.goal = view.house.vp_to_win
        self.market, self.turns = _horizon(
            view.house, len(self.vp), max(self.vp.values()), view.round
        )

    def worth(self, option: Option) -> float:
        """Doing nothing is worth 0. In the main phase, it is for the budget to count the price."""
        move, card = option.move, option.card
        if card is None:
            if type(move) is moves.EndTurn and move.raise_cap:
                return 1 if self.me.tokens < self._tokens_wanted() else -1
            return type(move) is moves.Buy
        if type(move) is moves.PlayCard:
            return self.playing(card, move.onto)
        if type(move) is moves.Use:
            return self._using(card, move)
        if type(move) is moves.Aim and (link := self.view.aiming) and link.ability:
            return self._effect(link.ability, link.host, move.target)
        return card_worth(card, self.market)

    def playing(self, card: DubiousCard, onto: SeatId = "") -> float:
        worth = lasting_worth(card, self.market, self.turns, not onto, self.me.tokens)
        for ability in card.abilities:
            if ability.when == "on_play":
                now = self._at_best(ability, onto or self.me.seat)
                worth += min(now, 0) if self._is_early_for(card, ability) else now
        return worth + self.vp.get(onto, 0) / 1000

    def brings(self, card: DubiousCard, move: Move) -> tuple[int, int, bool]:
        """The VP and the mana from playing or using a card, and whether that can be repeated."""
        if type(move) is moves.Use:
            ability, host = abilities_of(card)[move.ability], self.placed(card.id).host
            vp = self.vp_from(ability, host, move.target)
            return vp, self.mana_from(ability, host), ability.pay == "nothing"
        assert isinstance(move, moves.PlayCard)
        vp, mana, host = 0, 0, move.onto or self.me.seat
        for ability in card.abilities:
            if ability.when == "on_play":
                vp += self.vp_from(ability, host, "")
                mana += self.mana_from(ability, host)
        return vp, mana and min(mana, self.me.tokens), False

    def vp_from(self, ability: Ability, host: SeatId, target: str) -> int:
        """What a block adds to this player's score."""
        if ability.effect == "steal_vp":
            victims = self._players_meant(ability, host, target or self._leading_rival())
            return sum(min(ability.amount, self.vp[seat]) for seat in victims)
        return ability.amount if ability.effect == "gain_vp" and self._is_mine(ability, host) else 0

    def mana_from(self, ability: Ability, host: SeatId) -> int:
        mine = ability.effect == "gain_mana" and self._is_mine(ability, host)
        return min(ability.amount, self.me.tokens) if mine else 0

    def placed(self, card_id: str) -> InPlay:
        for placed in self.view.field:
            if placed.card.id == card_id:
                return placed
        raise KeyError(card_id)

    def _tokens_wanted(self) -> int:
        """Enough for the dearest card or ability that is worth its mana, and in reach in time."""
        mine = [placed.card for placed in self.view.field if placed.owner == self.me.seat]
        prices = [card.cost for card in self.view.hand if card_worth(card, self.market) > 0]
        prices += [
            ability.mana
            for card in (*self.view.hand, *mine)
            for ability in card.abilities
            if ability.mana > self.market.usual_tokens
            and effect_worth(ability, self.market) > ability.mana * self.market.mana
        ]
        reach = self.me.tokens + self.turns * self.market.cap_rise
        return max([self.market.usual_tokens, *(price for price in prices if price <= reach)])

    def _is_early_for(self, card: DubiousCard, ability: Ability) -> bool:
        """A card that stays is played only once, so it waits until there are enough VP to take."""
        if card.lasts == "once" or ability.effect not in _TAKES_VP or self.turns <= 2:
            return False
        return self.vp[self._leading_rival()] < ability.amount

    def _leading_rival(self) -> SeatId:
        return max(self.vp, key=lambda seat: (seat != self.me.seat, self.vp[seat]))

    def _is_mine(self, ability: Ability, host: SeatId) -> bool:
        return self.me.seat in self._players_meant(ability, host, "")

    def _players_meant(self, ability: Ability, host: SeatId, chosen: str) -> list[SeatId]:
        me = self.me.seat
        if ability.target in ("everyone", "opponents"):
            return [seat for seat in self.vp if seat != me or ability.target == "everyone"]
        seat = me if ability.target == "you" else host if ability.target == "host" else chosen
        return [seat] if seat in self.vp else []

    def _threat(self, seat: SeatId) -> float:
        """What setting this player back by 1 VP is worth."""
        if seat == self.me.seat:
            return -1
        return SPITE / self.market.rivals * (0.6 + self.vp.get(seat, 0) / self.goal)

    def _at_best(self, ability: Ability, host: SeatId) -> float:
        """An effect that has yet to be aimed."""
        me = self.me.seat
        if ability.effect in ON_CARDS:
            allowed = _MAY_BE_MINE.get(ability.target, ())
            worths = [
                self._affecting(ability.effect, each)
                for each in self.view.field
                if (each.owner == me) in allowed
                and ability.effect != ("tap" if each.tapped else "untap")
            ]
        elif ability.target == "opponent":
            worths = [self._effect(ability, host, seat) for seat in self.vp if seat != me]
        else:
            return self._effect(ability, host, "")
        return max(worths) if worths else 0

    def _affecting(self, effect: str, placed: InPlay) -> float:
        return self._harm(effect, placed) * self._threat(placed.owner)

    def _using(self, card: DubiousCard, move: moves.Use) -> float:
        ability, placed = abilities_of(card)[move.ability], self.placed(card.id)
        worth = self._effect(ability, placed.host, move.target)
        if ability.when != "main" and ability.pay != "sacrifice":
            untapped = min(self.mana_from(ability, placed.host) - ability.mana, self._tapped())
            worth += TRIFLE if untapped > 0 else 0
        if ability.when == "response" and self._can_still_spend():
            worth -= max(0, ability.mana - self.mana_from(ability, placed.host)) * self.market.mana
        if ability.pay == "sacrifice":
            worth -= self._harm("destroy", placed)
        return worth

    def _can_still_spend(self) -> bool:
        """Once the main phase is over, mana that is left is of no other use."""
        return self.view.active == self.me.seat and self.view.phase in (Phase.START, Phase.MAIN)

    def _tapped(self) -> int:
        return self.me.tokens - self.me.mana

    def _harm(self, effect: str, placed: InPlay) -> float:
        at_home, mine = placed.host == placed.owner, placed.owner == self.me.seat
        return harm_done(effect, placed.card, self.market, self.turns, at_home, mine)

    def _effect(self, ability: Ability, host: SeatId, target: str) -> float:
        """Untapped mana counts for nothing here. It is worth whatever it is then spent on."""
        effect = ability.effect
        if effect == "gain_mana":
            return 0
        if effect == "cancel":
            return self._cancelling(target)
        if effect in ON_CARDS:
            return self._affecting(effect, self.placed(target))
        if effect in _TAKES_VP:
            worth, kept = 0.0, effect == "steal_vp"
            for seat in self._players_meant(ability, host, target):
                worth += min(ability.amount, self.vp[seat]) * (self._threat(seat) + kept)
            return worth
        receiver = (
            target if ability.target == "opponent" else host if ability.target == "host" else ""
        )
        worth = effect_worth(ability, self.market, host == self.me.seat)
        return worth - self.vp.get(receiver, 0) / 1000

    def _cancelling(self, number: str) -> float:
        stack = [stacked.link for stacked in self.view.stack]
        link = next(link for link in stack if str(link.number) == number)
        cancelled = any(each.target == number and each.seat == self.me.seat for each in stack)
        if link.ability is None or cancelled:
            return 0
        worth = effect_worth(link.ability, self.market, link.host == link.seat)
        return worth * (1 if link.target == self.me.seat else self._threat(link.seat))
