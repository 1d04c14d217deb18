"""How a person's turn looks. The OLED gets the choice under the cursor, the recipes and the basket."""

from collections.abc import Sequence

from game.funguys.glyphs import icon
from game.funguys.moves import Trade, cookbook
from game.funguys.payment import Payment, paying_with
from game.funguys.scene import Choice
from game.funguys.screens.choices import PAY, on_offer
from game.funguys.screens.frame import able, framed, options_of, with_menu
from game.funguys.screens.state import State
from game.funguys.screens.words import (
    Group,
    action_words,
    as_many_as_fit,
    card_icons,
    hand_row,
    many,
    mushroom_icons,
    recipe_icons,
    recipe_row,
)
from game.funguys.table import Board, Player
from game.menu import HINT
from game.value import replace
from game.view import IconRow, Panel, Text, View

RECIPES_SHOWN = 4  # in two lines


def view(state: State) -> View:
    board = state.table.board
    phase, choices = on_offer(state)
    at = state.cursor.index % len(choices)
    hint, notice, name = HINT, "", state.name(board.order[0])
    offer = action_words(board.offer) if board.offer else ""
    panels: list[Panel]
    if phase == "take":
        ask, prompt = f"take {board.to_collect}", f"Take {many(board.to_collect, 'card')}"
        panels = [IconRow(tuple(map(card_icons, board.row)), at), *_aims(board)]
        hint, notice = "Tap: next  Hold: take", action_words(board.row[at]) if board.row[at].action else ""
    elif phase == "reserve":
        ask, prompt = "reserve?", "Reserve one? Uncooked, it costs a point"
        panels = [
            Text(offer),
            IconRow((*map(recipe_icons, board.recipes), ("Don't",)), at),
            hand_row(board.active),
        ]
    elif phase == "trade":
        ask, prompt = "trade?", f"Trade for one of {state.name(choices[0].partner)}'s cards?"
        panels = [IconRow(tuple(_wanted(board, choice) for choice in choices), at), *_aims(board)]
        notice = "" if state.step else offer
    elif phase == "partner":
        ask, prompt, hint, panels = (
            "trade?",
            "Trade? Tap the other player's button",
            "Tap their button",
            [Text(offer)],
        )
    elif phase == "action":
        ask, prompt, panels = "use it?", "Take this card's action?", [hand_row(board.active)]
    elif phase == "pay":
        ask, prompt, hint = (
            "pay",
            "Pick the cards to pay with. Tokens buy the rest",
            "Tap: next  Hold: in or out",
        )
        panels = _own_payment(state, board, choices, at)
    else:
        ask, prompt, panels = "cook?", "Cook a recipe?", _dish(board, choices[at])
    asked = able(state, board.order[:1])
    shown = framed(state, phase, f"{name}: {ask}", panels, hint, prompt=prompt, asked=asked, choices=choices)
    if phase in ("action", "partner"):
        return with_menu(state, shown, options_of(choices))
    return replace(shown, notice=notice, count=f"{at + 1}/{len(choices)}" if phase == "cook" else shown.count)


def _aims(board: Board) -> list[Panel]:
    """The recipes and the basket, as far as three lines go."""
    return list(as_many_as_fit(3, recipe_row(cookbook(board)[:RECIPES_SHOWN]), hand_row(board.active)))


def _wanted(board: Board, choice: Choice) -> Group:
    if isinstance(choice.move, Trade):
        return mushroom_icons(board.player(choice.partner).hand[choice.move.place])
    return ("Don't",) if choice.move else (choice.label,)


def _dish(board: Board, choice: Choice) -> list[Panel]:
    if choice.recipe is None:
        return [Text(choice.label), *_aims(board)]
    me, recipe = board.active, cookbook(board)[choice.recipe]
    how = _paid(me, choice.payment) if choice.payment else Text("Pick the cards myself")
    return [IconRow((("Cook",), recipe_icons(recipe))), how, hand_row(me)]


def _paid(me: Player, payment: Payment) -> IconRow:
    groups: list[Group] = [("Pay",), *(mushroom_icons(me.hand[place]) for place in payment.cards)]
    groups += [(str(payment.tokens), icon("tokens"))] * bool(payment.tokens)
    groups += [(f"{payment.lost} lost",)] * bool(payment.lost)
    return IconRow(tuple(groups))


def _own_payment(state: State, board: Board, choices: Sequence[Choice], at: int) -> list[Panel]:
    me, recipe = board.active, cookbook(board)[int(state.step.removeprefix(PAY))]
    cards = [(*mushroom_icons(card), *["✓"] * (place in state.picked)) for place, card in enumerate(me.hand)]
    words = [("Cook" if choice.move else choice.label,) for choice in choices[len(cards) :]]
    payment = paying_with(recipe, me.hand, state.picked)
    short = payment.tokens - me.tokens
    rest = f"{many(short, 'token')} short" if short > 0 else f"And {many(payment.tokens, 'token')}"
    rest += f", {payment.lost} lost" * bool(payment.lost)
    return [recipe_row([recipe]), IconRow((*cards, *words), at), Text(rest)]
