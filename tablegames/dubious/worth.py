"""A rough worth, in VP, for any block or card. Free text is worth nothing: bots cannot read.

Where it must guess, it guesses low. A bot that overrates a block pays for it, and then does worse
than with a weaker card that it would have left in its hand.
"""

from functools import lru_cache
from math import ceil, inf

from msgspec.structs import replace

from tablegames.engine import Value

from .cards import ACTIVATED, ON_CARDS, OUT_OF_TURN, Ability, DubiousCard, Effect, When
from .setup import DubiousSetup

SPITE = 0.8
"""What it is worth to set every opponent back by 1 VP."""
TRIFLE = 0.06
"""Worth mana that would otherwise go unspent, and no more."""

_TYPICAL_HARM: dict[Effect, float] = {"destroy": 0.5, "return": 0.3, "tap": 0.05, "untap": -0.05}
_TYPICAL_LOSS = 3
"""The most VP that a player can be counted on to have, or mana that their card can save."""
_TIMES_A_TURN: dict[When, float] = {
    "you_lose": 0.3, "response": 0.6, "others_start": 0.7, "others_end": 0.7,
    "your_start": 0.8, "host_start": 0.8,
}  # fmt: skip


class Market(Value):
    """What the house rules and the number of players make things worth."""

    rivals: int
    vp_price: int
    mana: float
    """One token, in VP."""
    first_tokens: int
    usual_tokens: int
    """Bots raise the mana cap this far whatever they hold, so that no token is left over."""
    cap_rise: int

    @property
    def pace(self) -> int:
        """The VP that a player can buy in a turn."""
        return max(1, self.usual_tokens // self.vp_price)


@lru_cache(maxsize=256)
def market_of(house: DubiousSetup, rivals: int) -> Market:
    price, tokens = house.vp_price, house.tokens
    usual = tokens + -tokens % price if house.cap_rise else tokens
    return Market(rivals, price, 1 / price, tokens, usual, house.cap_rise)


@lru_cache(maxsize=8192)
def effect_worth(ability: Ability, market: Market, at_home: bool = True) -> float:
    """One happening of a block, to its owner, with a typical target."""
    effect, target, rivals = ability.effect, ability.target, market.rivals
    if effect in ("cancel", "free_text"):
        return 0.5 if effect == "cancel" else 0
    if effect in ON_CARDS:
        harm = _TYPICAL_HARM[effect]
        if target == "this_card":
            return 0
        return {"your_card": -harm, "their_card": harm / rivals}.get(target, abs(harm) / rivals)
    if target == "host":
        target = "you" if at_home else "opponent"
    yours = target in ("you", "everyone")
    theirs = {"you": 0, "opponent": 1}.get(target, rivals)
    if effect == "steal_vp":
        return min(ability.amount, _TYPICAL_LOSS) * theirs * (1 + SPITE / rivals)
    return _to_its_target(effect, ability.amount, market) * (yours - SPITE * theirs / rivals)


def _to_its_target(effect: Effect, amount: int, market: Market) -> float:
    """For a change in costs, that is each turn. Only a gain of VP has no ceiling."""
    mana, usual = market.mana, market.usual_tokens
    match effect:
        case "gain_vp":
            return amount
        case "gain_mana":
            return min(amount, market.first_tokens) * mana
        case "vp_cheaper" | "vp_dearer":
            price = max(1, market.vp_price + (amount if effect == "vp_dearer" else -amount))
            return 0.8 * (usual / price - usual / market.vp_price)
    each = {"lose_vp": -1, "cards_cheaper": 0.8 * mana, "cards_dearer": -0.5 * mana}[effect]
    return each * min(amount, _TYPICAL_LOSS)


@lru_cache(maxsize=16_384)
def lasting_worth(
    card: DubiousCard, market: Market, turns: int, at_home: bool = True, tokens: int = 0
) -> float:
    """What a card will bring its owner by lying on a field for some more turns."""
    total = 0.0
    for ability in card.abilities:
        once = _block_worth(card, ability, market, at_home)
        wait = _turns_to_afford(ability.mana, max(tokens, market.usual_tokens), market)
        if ability.when == "discarded":
            total += once / 2 if _discards_itself(card) else min(once, TRIFLE)
        elif ability.pay == "sacrifice":
            total += once if wait <= turns else 0
        elif ability.when != "on_play":
            total += once * max(0, turns - wait) * _TIMES_A_TURN.get(ability.when, 1)
    return total


def _turns_to_afford(price: int, tokens: int, market: Market) -> float:
    """A player can raise the cap once a turn."""
    if price <= tokens:
        return 0
    return ceil((price - tokens) / market.cap_rise) if market.cap_rise else inf


def _block_worth(card: DubiousCard, ability: Ability, market: Market, at_home: bool) -> float:
    """One happening, less the mana that it costs."""
    if ability.effect == "gain_mana" and ability.when not in ("main", "discarded"):
        # The next recharge would untap it anyway, so it must be spent before then.
        spent = (each.mana for each in card.abilities if each.when in OUT_OF_TURN)
        useful = 0 if ability.when == "your_start" else max(spent, default=0)
        ability = replace(ability, amount=min(ability.amount, useful))
    once = effect_worth(ability, market, at_home)
    if ability.when not in ACTIVATED or once <= 0:
        return 0 if ability.when in ACTIVATED else once
    # Too dear beside buying VP, it may still be a use for a token or two that are left over.
    return max(once - ability.mana * market.mana, TRIFLE if ability.mana < market.vp_price else 0)


def _discards_itself(card: DubiousCard) -> bool:
    return any(
        each.pay == "sacrifice" or (each.effect, each.target) == ("destroy", "this_card")
        for each in card.abilities
    )


@lru_cache(maxsize=8192)
def card_worth(card: DubiousCard, market: Market, turns: int = 3) -> float:
    """What a card is worth playing, beyond the mana that it costs."""
    at_home = card.field != "another"
    on_play = [ability for ability in card.abilities if ability.when == "on_play"]
    now = sum(effect_worth(ability, market, at_home) for ability in on_play)
    return now + lasting_worth(card, market, turns, at_home) - card.cost * market.mana


@lru_cache(maxsize=16_384)
def harm_done(
    effect: str, card: DubiousCard, market: Market, turns: int, at_home: bool, mine: bool
) -> float:
    """To a card's owner, who can soon play it again, and untaps it at their next turn."""
    at_once = lasting_worth(card, market, 0, at_home)
    for_good = lasting_worth(card, market, turns, at_home) - at_once
    a_turn = for_good / turns
    if effect in ("tap", "untap"):
        return (0.2 if effect == "tap" else -0.4) * a_turn
    missed = 1.5 if effect == "destroy" else 0.3
    harm = min(for_good, card.cost * market.mana + missed * a_turn)
    if not mine:
        harm += min(at_once, card.cost * market.mana)
    if effect == "destroy":
        harm -= sum(
            effect_worth(each, market) for each in card.abilities if each.when == "discarded"
        )
    return harm
