"""The chain of responses: D12."""

from msgspec.structs import replace

from tablegames.engine import SeatId, require

from . import abilities, effects, narration, pieces
from .moves import Use
from .pieces import ask
from .state import Duel, Link, Step
from .targets import targets


def activate(duel: Duel, seat: SeatId, move: Use) -> Duel:
    """D12: costs are paid on activation, and never refunded. The effect waits in the chain."""
    placed, ability, target = abilities.chosen(duel, seat, move)
    duel = narration.uses(pieces.pay(duel, seat, ability.mana), placed, ability)
    if ability.pay == "tap":
        duel = pieces.set_tapped(duel, placed, True)
    elif ability.pay == "sacrifice":
        duel = pieces.destroy(duel, placed)
    return join(duel, Link(0, "effect", seat, placed.card, ability, placed.host, target))


def join(duel: Duel, link: Link) -> Duel:
    """D12: whatever joins the chain gives everybody else a chance to respond."""
    link = replace(link, number=duel.links + 1)
    responders = duel.opponents[link.seat]
    duel = replace(duel, chain=(*duel.chain, link), links=link.number, responders=responders)
    if (card := link.card) is None:
        return duel
    uses, happened = duel.uses.get(card.id, 0) + 1, duel.happened
    if (card.id, link.ability) not in happened:
        happened |= {(card.id, link.ability)}
    duel = replace(duel, uses={**duel.uses, card.id: uses}, latest=card, happened=happened)
    return stop_loop(duel) if uses > duel.setup.loop_limit else duel


def add_triggered(duel: Duel) -> Duel:
    """D12: a triggered effect joins the chain too. Its owner aims it, if there is a choice."""
    link, choices = duel.triggered[-1], aims(duel)
    if not choices:
        return narration.no_target(replace(duel, triggered=duel.triggered[:-1]), link)
    if len(choices) > 1 and not duel.players[link.seat].out:
        return ask(duel, Step.AIM, link.seat)
    return _join_aimed(duel, choices[0])


def aims(duel: Duel) -> tuple[str, ...]:
    """The targets of the triggered effect that is next to join the chain."""
    link = duel.triggered[-1]
    assert link.card
    assert link.ability
    return targets(duel, link.seat, link.card, link.ability)


def aim(duel: Duel, target: str) -> Duel:
    require(target in aims(duel), "That effect cannot be aimed there.")
    return _join_aimed(duel, target)


def offer_response(duel: Duel) -> Duel | None:
    """D12: the chance to respond goes clockwise. None: nobody is left who could take it."""
    able = duel.responders and abilities.from_first_able(duel, duel.responders, "response")
    return ask(replace(duel, responders=able), Step.RESPOND, able[0]) if able else None


def decline(duel: Duel) -> Duel:
    """D12: a player need not respond, and the chance moves on."""
    return replace(duel, responders=duel.responders[1:])


def resolve_newest(duel: Duel) -> Duel:
    """D12: effects resolve in reverse order. Free text waits for the table to apply it (D18)."""
    link = duel.chain[-1]
    if link.ability and link.ability.effect == "free_text":
        return ask(replace(duel, responders=()), Step.MANUAL, pieces.speaker(duel, link.seat))
    return effects.resolve(replace(duel, chain=duel.chain[:-1], responders=()), link)


def stop_loop(duel: Duel) -> Duel:
    """D12: an endless chain is stopped, and the cards that kept it going rest for the turn."""
    for link in duel.chain:
        duel = effects.finish_playing(duel, link) if link.kind == "play" else duel
    limit = duel.setup.loop_limit
    uses = {card: limit + 1 if count > limit // 2 else count for card, count in duel.uses.items()}
    duel = replace(duel, chain=(), triggered=(), responders=(), uses=uses, looping=True)
    return narration.loop_stopped(duel)


def hand_to_table(duel: Duel) -> Duel:
    """D12: the table agrees what a stopped chain would have done."""
    return ask(duel, Step.LOOP, pieces.speaker(duel, duel.active))


def _join_aimed(duel: Duel, target: str) -> Duel:
    link, waiting = duel.triggered[-1], duel.responders
    duel = join(replace(duel, triggered=duel.triggered[:-1]), replace(link, target=target))
    if link.seat in waiting and duel.chain:
        # Its owner has not yet had their chance to answer the link below.
        return replace(duel, responders=(*duel.responders, link.seat))
    return duel
