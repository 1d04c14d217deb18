"""Spending XP. Nothing is bought until the whole party has agreed."""

from collections.abc import Iterable

from game.contract import Barrier, Choose, Press
from game.fungeon.rules.campaign import Offer, buy, offers
from game.fungeon.scene import OfferScene
from game.fungeon.screens.cards import camp_view, with_ticks
from game.fungeon.screens.state import State
from game.kit.guards import everyone
from game.kit.menu import BACK
from game.kit.screens import Effects, Screen
from game.value import replace
from game.view import Cost, Meanings, Option, Seat, Text, View


class Shop(Screen[State]):
    def options(self, state: State) -> list[Option]:
        """What the party can afford, then the way out, then what it might save up for."""
        xp = state.campaign.xp
        options = [
            Option(
                offer.id,
                f"{offer.label}: {offer.cost} XP",
                f"Needs {offer.cost - xp} more XP" * (offer.cost > xp),
                cost=Cost(offer.cost, "xp"),
            )
            for offer in offers(state.campaign, state.library.characters)
        ]
        return sorted([*options, Option(BACK, "Keep the rest")], key=lambda option: bool(option.refusal))

    def choose(self, state: State, option: str, event: Press | Choose, effects: Effects) -> State:
        for offer in offers(state.campaign, state.library.characters):
            if offer.id == option:
                return state.show(Agree(offer, frozenset([event.seat] if isinstance(event, Press) else [])))
        return state.close()

    def view(self, state: State) -> View:
        shown = camp_view(state, "shop", f"{state.campaign.xp} XP to spend")
        return self.with_menu(state, _with_offers(shown, offers(state.campaign, state.library.characters)))


class Agree(Screen[State]):
    offer: Offer
    agreed: frozenset[Seat] = frozenset()

    def step(self, state: State, event: object, effects: Effects) -> State:
        seats = tuple(seat for seat in state.campaign.classes if seat in state.seats) or state.seats
        agreed = self.agreed
        match event:
            case Press(gesture="hold", seat=seat):
                effects.cue("green")
                agreed |= {seat}
            case Choose(option="agree"):
                agreed = frozenset(seats)
            case Press() | Choose(option="back"):
                effects.cue("back")
                return state.show(Shop()).flash("Not agreed: nothing bought")
        if not everyone(agreed, seats, state.cannot_press):
            return state.show(replace(self, agreed=agreed))
        effects.add(Barrier())
        effects.cue("buy")
        state = state.with_campaign(buy(state.campaign, self.offer))
        return state.show(Shop()).flash(self.offer.label, "buy", about=self.offer.character)

    def view(self, state: State) -> View:
        price = Text(f"for {self.offer.cost} of your {state.campaign.xp} XP")
        shown = camp_view(state, "agree", "Do we all agree?", Text(self.offer.label), price)
        choices = Option("agree", "We all agree", cost=Cost(self.offer.cost, "xp")), Option(BACK, "No")
        shown = with_ticks(_with_offers(shown, [self.offer]), self.agreed, *choices)
        return self.with_meanings(state, shown, Meanings("no", "yes", "no"))

    def seat_meanings(self, state: State, seat: Seat, view: View) -> Meanings:
        return replace(view.meanings, hold="nothing") if seat in self.agreed else view.meanings


def _with_offers(view: View, on_offer: Iterable[Offer]) -> View:
    scenes = tuple(OfferScene(offer.id, offer.character, offer.track) for offer in on_offer)
    return replace(view, scene=replace(view.scene, offers=scenes))
