"""The chain (D12): joining it, responding, resolving it newest first, and stopping a loop."""

from msgspec.structs import replace

from tablegames.engine import SeatId

from . import pieces
from .cards import ON_CARDS, Ability
from .legal import players_meant, targets, usable
from .pieces import ask, change_vp, in_play, say
from .state import LOOP_LIMIT, Duel, Link, Step


def join(duel: Duel, link: Link) -> Duel:
    """Add a link, and give the others a chance to respond to it."""
    link = replace(link, number=duel.links + 1)
    responders = pieces.opponents(duel, link.seat)
    duel = replace(duel, chain=(*duel.chain, link), links=link.number, responders=responders)
    if link.card is None:
        return duel
    uses = duel.uses.get(link.card.id, 0) + 1
    duel = replace(duel, uses=duel.uses | {link.card.id: uses}, latest=link.card)
    return _stop_loop(duel) if uses > LOOP_LIMIT else duel


def join_triggered(duel: Duel, target: str) -> Duel:
    link, waiting = duel.triggered[-1], duel.responders
    duel = join(replace(duel, triggered=duel.triggered[:-1]), replace(link, target=target))
    if link.seat in waiting and duel.chain:
        # Its owner has not yet had their chance to answer the link below.
        return replace(duel, responders=(*duel.responders, link.seat))
    return duel


def _stop_loop(duel: Duel) -> Duel:
    for link in duel.chain:
        duel = _finish_playing(duel, link) if link.kind == "play" else duel
    uses = {
        card: LOOP_LIMIT + 1 if count > LOOP_LIMIT // 2 else count
        for card, count in duel.uses.items()
    }
    duel = replace(duel, chain=(), triggered=(), responders=(), uses=uses, looping=True)
    return say(duel, "", "An endless loop is stopped, and handed to the table")


def speaker(duel: Duel, seat: SeatId) -> SeatId:
    """Who acts for a seat: itself, or the next player if it has been thrown out."""
    return pieces.clockwise(duel, seat)[0]


def question(duel: Duel) -> Duel | None:
    """The game stopped for whoever must speak before the chain can move, if anybody must."""
    if duel.triggered:
        link = duel.triggered[-1]
        if len(aims(duel)) > 1 and not duel.players[link.seat].out:
            return ask(duel, Step.AIM, link.seat)
        return None
    for at, seat in enumerate(duel.responders):
        if usable(duel, seat, "response"):
            return ask(replace(duel, responders=duel.responders[at:]), Step.RESPOND, seat)
    link = duel.chain[-1]
    if link.ability and link.ability.effect == "free_text":
        return ask(replace(duel, responders=()), Step.MANUAL, speaker(duel, link.seat))
    return None


def aims(duel: Duel) -> tuple[str, ...]:
    """The targets of the effect that is next to join the chain."""
    link = duel.triggered[-1]
    assert link.card
    assert link.ability
    return targets(duel, link.seat, link.card, link.ability)


def move_on(duel: Duel) -> Duel:
    """With no question to ask: add the next triggered effect, or else resolve the newest link."""
    if duel.triggered:
        if choices := aims(duel):
            return join_triggered(duel, choices[0])
        return _fizzle(replace(duel, triggered=duel.triggered[:-1]), duel.triggered[-1])
    link = duel.chain[-1]
    duel = replace(duel, chain=duel.chain[:-1], responders=())
    if link.ability is None:
        return change_vp(duel, link.seat, 1) if link.kind == "buy" else _finish_playing(duel, link)
    if link.ability.effect == "cancel":
        return _cancel(duel, link)
    if link.ability.effect in ON_CARDS:
        return _affect_card(duel, link, link.ability)
    for seat in players_meant(duel, link.ability.target, link.seat, link.host, link.target):
        duel = _affect_player(duel, link.seat, link.ability, seat)
    return duel


def title_of(link: Link) -> str:
    return f"“{link.card.title}”" if link.card else "a VP"


def _fizzle(duel: Duel, link: Link) -> Duel:
    return say(duel, link.seat, f"has no target for {title_of(link)}")


def _finish_playing(duel: Duel, link: Link) -> Duel:
    placed = in_play(duel, link.card.id) if link.card and link.card.lasts == "once" else None
    return pieces.to_discard(duel, placed) if placed else duel


def link_numbered(duel: Duel, number: str) -> Link | None:
    return next((link for link in duel.chain if str(link.number) == number), None)


def remove(duel: Duel, link: Link) -> Duel:
    rest = tuple(each for each in duel.chain if each is not link)
    return replace(duel, chain=rest, responders=duel.responders if rest else ())


def _cancel(duel: Duel, link: Link) -> Duel:
    cancelled = link_numbered(duel, link.target)
    if cancelled is None:
        return _fizzle(duel, link)
    return say(remove(duel, cancelled), link.seat, f"cancels the effect of {title_of(cancelled)}")


def _affect_card(duel: Duel, link: Link, ability: Ability) -> Duel:
    placed = in_play(duel, link.target)
    if placed is None:
        return _fizzle(duel, link)
    duel = say(duel, link.seat, f"{ability.effect}s “{placed.card.title}”")
    if ability.effect == "destroy":
        return pieces.destroy(duel, placed)
    if ability.effect == "return":
        return pieces.to_hand(duel, placed)
    return pieces.set_tapped(duel, placed, ability.effect == "tap")


def _affect_player(duel: Duel, you: SeatId, ability: Ability, seat: SeatId) -> Duel:
    player = duel.players[seat]
    if ability.effect == "gain_mana":
        mana = min(ability.amount, player.tokens - player.mana)
        duel = pieces.change_mana(duel, seat, mana)
        return say(duel, seat, f"untaps {mana} mana") if mana else duel
    if ability.effect == "gain_vp":
        return change_vp(duel, seat, ability.amount)
    if not player.vp:
        return say(duel, seat, "has no VP to lose")
    duel = change_vp(duel, seat, -ability.amount)
    if ability.effect == "steal_vp":
        return change_vp(duel, you, min(ability.amount, player.vp))
    return duel
