// The simulator's virtual hardware, laid round the ordinary table screen.

import * as camera from "../pages/camera.js";
import { h, patch, styleSheet } from "../pages/dom.js";
import { on, send } from "../pages/link.js";
import { icon, labelled } from "../pages/pieces.js";
import { keyCap, pressKey, seated } from "./actions.js";
import * as buttons from "./buttons.js";
import { coaching } from "./coach.js";
import { paintOled, SIZE } from "./oled.js";
import { stations } from "./stations.js";
import { tray } from "./tray.js";

const PLUGS = { oled: "OLED", leds: "LEDs", camera: "Camera" };

await styleSheet("/bench/bench.css");

const main = document.querySelector("main");
const coach = h("div", { id: "coach" });
const seats = h("section", { id: "stations", "aria-label": "Buttons, LED bars and dice" });
const panel = h("canvas", { ...SIZE, ...labelled("The OLED, which shows what the table screen does") });
const trayArea = h("div", { class: "tray" });
const plugs = h("div", { class: "tools" });
const rig = h(
  "section",
  { id: "rig", "aria-label": "OLED and camera" },
  h("h2", "The box's OLED"),
  h("div", { class: "oled" }, panel),
  h("h2", "The tray, as the camera reads it"),
  trayArea,
  plugs,
);
main.append(coach, seats, rig);

let snapshot = null;
let hardware = null;
let frame = 0;

export function draw(newSnapshot, shown) {
  snapshot = newSnapshot;
  main.classList.toggle("simulator", shown);
  coach.hidden = seats.hidden = rig.hidden = !shown;
  if (shown) camera.startViewing("tray", redraw);
  else camera.stopViewing("tray");
  redraw();
}

function redraw() {
  frame ||= requestAnimationFrame(drawNow);
}

function drawNow() {
  frame = 0;
  if (!snapshot || !hardware || rig.hidden) return;
  const all = { class: "pill", type: "button", ...buttons.holding(seated(snapshot)) };
  patch(coach, icon("bulb"), h("p", coaching(snapshot, hardware)), h("button", all, "All buttons", keyCap("B")));
  patch(seats, stations(snapshot, hardware));
  patch(trayArea, tray(snapshot, hardware, redraw));
  patch(plugs, h("span", "Plugged in"), Object.entries(PLUGS).map(plug));
  paintOled(panel, hardware);
  if (camera.picture) camera.paint(trayArea, camera.picture);
}

function plug([part, name]) {
  const present = hardware.plugged.includes(part);
  const onclick = () => send("plug", { part, present: !present });
  return h("button", { class: "pill", type: "button", "aria-pressed": present, onclick }, icon(present ? "plug" : "cross"), name);
}

on("hardware", (message) => {
  hardware = message.hardware;
  redraw();
});
on("link", ({ state }) => state !== "live" && buttons.releaseAll());
buttons.onChange(redraw);
addEventListener("keydown", (event) => snapshot && pressKey(event, snapshot));
