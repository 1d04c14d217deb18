"""What is shown while nobody has a choice: revealed bids, bots' moves and forced moves."""

from game.contract import Input
from game.funguys.scene import News
from game.funguys.screens import flow
from game.funguys.screens.frame import framed
from game.funguys.screens.state import State, Step, is_back
from game.funguys.screens.words import card_icons, recipe_icons
from game.view import IconRow, Panel, Text, View

HINT = "Keep holding: pause"


def view(state: State) -> View:
    board = state.table.board
    if state.step == "bid":
        bids = [(state.name(seat), board.player(seat).bids[-1]) for seat in board.order]
        lines = [Text(f"{name} takes {bid}") for name, bid in bids]
        return framed(state, "news", "The bids", lines, HINT, prompt=f"{bids[0][0]} goes first")
    last = state.news[-1] if state.news else None
    if last and state.step == "cook" and last.recipe:
        panels: list[Panel] = [Text(last.recipe.name), IconRow((recipe_icons(last.recipe),))]
        title = f"{state.name(last.seat)} cooks"
        return framed(state, "news", title, panels, HINT, prompt=f"{title} {last.recipe.name}!")
    panels = [IconRow(tuple(map(card_icons, board.row))), *([_told(state, last)] if last else [])]
    title = f"{state.name(board.order[0])}'s turn" if board.order else "A new row"
    return framed(state, "news", title, panels, HINT)


def _told(state: State, news: News) -> IconRow:
    icons = card_icons(news.card) if news.card else recipe_icons(news.recipe) if news.recipe else ()
    words = [(state.name(news.seat),), (news.words,)]
    return IconRow((*words, icons) if icons else tuple(words))


def step(state: State, event: Input) -> Step:
    return flow.pause(state, event) if is_back(event) else (state, [])
