"""The secrets of Dubious, for the conformance suite."""

from msgspec.structs import replace

from tablegames.dubious import Ability, DubiousCard

OTHER = DubiousCard("other", "Other", cost=0, abilities=(Ability("response", effect="cancel"),))


def other_secrets(duel, rng):
    if duel.ceremony:
        return
    for seat, player in duel.players.items():
        if player.hand:
            swapped = rng.choice(player.hand)
            hand, deck, dealt = (
                tuple(OTHER if card == swapped else card for card in cards)
                for cards in (player.hand, player.deck, duel.dealt[seat])
            )
            players = duel.players | {seat: replace(player, hand=hand, deck=deck)}
            yield {seat}, replace(duel, players=players, dealt=duel.dealt | {seat: dealt})
