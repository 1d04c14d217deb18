"""A stage's target as panels, for the OLED and the page."""

from game.fungeon.quests import targets
from game.fungeon.quests.needs import Faces, Flick, Layout, Need, Together
from game.fungeon.quests.quest import Stage
from game.fungeon.quests.rogue import dice_fewer
from game.fungeon.quests.table import Table
from game.fungeon.quests.targets import NUMBERS, Target
from game.view import DiceRow, Panel, Text

PEEK_SECONDS = 20  # a hidden target comes back this often, so forgetting it costs time and not the quest

WHO = {"lead": "Lead only", "others": "Not the Lead", "neighbours": "Lead and neighbours", "relay": "In turn"}


def picture(stage: Stage, table: Table) -> tuple[Panel, ...]:
    if stage.need is None:
        return (Text(stage.text or stage.say),)
    if len(table.monsters) < stage.monsters:
        monsters = "a monster" if stage.monsters == 1 else f"{stage.monsters} monsters"
        return DiceRow(("m[?]",) * stage.monsters), Text(f"Roll {monsters} first")
    fewer = dice_fewer(stage, table)
    row, words = _target(stage, stage.need, table, fewer)
    words = stage.text or words
    if hidden(stage, table.seconds):
        row, words = ("[?]",) * min(len(row), stage.dice), "From memory!"
    notes = "; ".join(filter(None, _notes(stage, table, fewer)))
    panels: tuple[Panel, ...] = (DiceRow(row), Text(_sentence(words)), Text(_sentence(notes)))
    return tuple(panel for panel, shown in zip(panels, (row, words, notes), strict=True) if shown)


def hidden(stage: Stage, seconds: int) -> bool:
    return stage.hide_after is not None and seconds % _peek_seconds(stage) >= stage.hide_after


def _peek_seconds(stage: Stage) -> int:
    return max(PEEK_SECONDS, 2 * (stage.hide_after or 0))


def _target(stage: Stage, need: Need, table: Table, fewer: int) -> Target:
    match need:
        case Faces():
            return targets.of_faces(need.at(table.seconds), stage.dice, table.horde, fewer)
        case Layout():
            return targets.of_layout(need, stage.dice, fewer)
        case Flick():
            return targets.of_flick(need, stage.dice - fewer)
        case Together():
            lead = table.hand(stage.lead)
            faces = [die.face for die in table.dice if die.owner in stage.seats]
            tally = sum(face in need.of for face in faces) if need.count else sum(faces)
            return targets.of_together(need, stage.dice, fewer, lead * (len(lead) == stage.dice), tally)


def _notes(stage: Stage, table: Table, fewer: int) -> list[str]:
    """A line has room for two short notes, so with the Rogue in force the least pressing are left out."""
    need, notes = stage.need, []
    rolled = isinstance(need, Faces | Together)
    if fewer and (rolled or (isinstance(need, Layout) and not need.joint)):
        notes.append(f"{fewer} {'die' if fewer == 1 else 'dice'} fewer")
    if isinstance(need, Faces) and need.every:
        notes.append(f"moves in {need.every - table.seconds % need.every}")
    if hidden(stage, table.seconds):
        notes.append(f"peek in {-table.seconds % _peek_seconds(stage)}")
    elif stage.hide_after:
        notes.append("remember it!")
    if rolled and stage.dice < 5:
        notes.append(f"roll {NUMBERS[stage.dice]} only")
    if stage.who in WHO and not (notes and stage.who == "neighbours"):
        notes.append(WHO[stage.who])
    return notes[:2]


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
