// "That was misread": a frozen picture whose labels the user corrects, and the box then saves.

import { placed, viewfinder } from "./camera.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { COLOURS, die, tint } from "./pieces.js";

const MOST_LABELS = 60;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE_PX = 8;

export function beginCorrection(picture) {
  const { dice, unsure } = picture.sight;
  const colours = picture.calibrated?.length ? picture.calibrated : COLOURS;
  const labels = [...dice, ...unsure].slice(0, MOST_LABELS).map(({ face, colour, x, y }) => ({
    face: face || 1,
    colour: colour || colours[0],
    x,
    y,
  }));
  return { picture, colours, labels, chosen: labels[0] };
}

export function correction(draft, redraw, cancel) {
  const { picture, labels, chosen, colours } = draft;
  const { width, height } = picture.sight;
  const inside = (value, limit) => Math.round(Math.max(0, Math.min(limit - 1, value)));
  const change = (edit) => (event) => {
    edit(event);
    redraw();
  };
  const add = (x, y) => {
    if (labels.length < MOST_LABELS)
      labels.push((draft.chosen = { face: 1, colour: chosen?.colour ?? colours[0], x, y }));
  };
  const addAtPointer = ({ target, offsetX, offsetY }) => {
    if (target.matches("canvas"))
      add((offsetX / target.clientWidth) * width, (offsetY / target.clientHeight) * height);
  };
  const nudge = (label, event) => {
    const [right, down] = NUDGES[event.key] ?? [];
    if (right === undefined) return;
    event.preventDefault();
    Object.assign(label, {
      x: inside(label.x + right * NUDGE_PX, width),
      y: inside(label.y + down * NUDGE_PX, height),
    });
  };
  const remove = () => {
    labels.splice(labels.indexOf(chosen), 1);
    draft.chosen = labels[0];
  };
  const save = () => {
    const dice = labels.map((label) => ({ ...label, x: inside(label.x, width), y: inside(label.y, height) }));
    send("misread", { picture: picture.number, dice });
  };

  const label = (each) =>
    h(
      "button",
      {
        class: "label",
        type: "button",
        style: { ...placed(each, picture.sight), ...tint(each.colour) },
        "aria-label": `${each.colour} ${each.face}`,
        "aria-pressed": each === chosen,
        onclick: change(() => (draft.chosen = each)),
        onkeydown: change((event) => nudge(each, event)),
      },
      h("b", each.face),
    );
  const pick = (field, value, ...content) =>
    h(
      "button",
      {
        class: "pill",
        type: "button",
        "aria-pressed": chosen[field] === value,
        onclick: change(() => (chosen[field] = value)),
      },
      content,
    );
  const action = (name, onclick, main) =>
    h("button", { class: ["pill", main && "main"], type: "button", onclick }, name);

  return [
    viewfinder(picture, { onclick: change(addAtPointer) }, labels.map(label)),
    h(
      "p",
      "Pick a ring to correct its die. Click a die that was missed to add it; the arrow keys move a ring.",
    ),
    chosen && [
      h(
        "div",
        { class: "row faces", role: "group", "aria-label": "Face" },
        [1, 2, 3, 4, 5, 6].map((face) => pick("face", face, die(face, chosen.colour))),
      ),
      h(
        "div",
        { class: "row", role: "group", "aria-label": "Colour" },
        colours.map((colour) => pick("colour", colour, colour)),
      ),
    ],
    h(
      "div",
      { class: "row" },
      action("Save as a test", save, true),
      action(
        "Add a die",
        change(() => add(width / 2, height / 2)),
      ),
      chosen && action("Not a die", change(remove)),
      action("Cancel", cancel),
    ),
  ];
}
