// Each seat's place at the table: its LED bar, its arcade button and its dice.

import { h } from "../pages/dom.js";
import { send } from "../pages/link.js";
import { die, icon, labelled, times, tint } from "../pages/pieces.js";
import { keyCap, roll, ROLL_KEYS, SEATS, seated } from "./actions.js";
import { holding, isDown } from "./buttons.js";

const GAMMA = 2.2; // an LED's value is its light, and a screen's is not

export const stations = (snapshot, hardware) => SEATS.map((seat) => station(seat, snapshot, hardware));

function station(seat, snapshot, hardware) {
  const drawn = hardware.source === "drawn";
  const colour = (!drawn && snapshot.colours[seat]) || hardware.colours[seat];
  const dice = hardware.dice.filter(({ owner }) => owner === seat);
  const lit = hardware.lamps.includes(seat);
  const button = {
    class: ["arcade", isDown(seat) && "held", snapshot.down.includes(seat) && "down", lit && "lit"],
    type: "button",
    "aria-label": `Button ${seat}${lit ? ", lit" : ""}`,
    ...holding([seat]),
  };
  const rolling = { class: "pill", type: "button", "aria-label": `Roll ${colour}`, onclick: () => roll(snapshot, seat) };
  return h(
    "div",
    { class: ["station", !seated(snapshot).includes(seat) && "vacant"], key: seat, style: tint(colour) },
    bar(seat, hardware.bars[seat - 1] ?? []),
    h("button", button, h("span", seat)),
    h("div", { class: "beside" }, h("span", { class: "gesture" }, ["tap", "hold", "long"].map((name) => h("i", name))), drawn && h("button", rolling, "Roll", keyCap(ROLL_KEYS[seat]))),
    drawn && h("div", { class: "hand" }, dice.map((each) => keeper(each, colour)), times(5 - dice.length, () => h("i"))),
  );
}

function bar(seat, pixels) {
  const shown = (pixel) => pixel.map((level) => Math.round(255 * (level / 255) ** (1 / GAMMA)));
  const led = (pixel) => h("i", { class: pixel.some(Boolean) && "on", style: { "--glow": `rgb(${shown(pixel)})` } });
  const lit = pixels.filter((pixel) => pixel.some(Boolean)).length;
  return h("div", { class: "leds", ...labelled(`LED bar ${seat}: ${lit} lit`) }, pixels.map(led));
}

function keeper({ id, face, kept }, colour) {
  const props = { type: "button", key: id, "aria-label": `Keep ${colour} ${face}`, "aria-pressed": kept };
  return h("button", { ...props, onclick: () => send("keep", { die: id, kept: !kept }) }, die(face, colour), kept && icon("lock"));
}
