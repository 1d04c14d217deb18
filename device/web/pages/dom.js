// Builds elements from data, never from markup, and brings the live page into line with a fresh drawing.

import { localSymbol } from "./sprites.js";

const SVG = "http://www.w3.org/2000/svg";
const handlers = new WeakMap();

// h("p", {class: ["a", on && "b"], style: {"--i": 2}, key: id, onclick}, ...children)
// The props may be left out.
export const h = (tag, ...rest) => fill(document.createElement(tag), rest);
export const svg = (tag, ...rest) => fill(document.createElementNS(SVG, tag), rest);

const absent = (value) => value === null || value === undefined || value === false;

function fill(element, rest) {
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(props)) set(element, name, value);
  element.append(...nodes(rest));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => !absent(child) && child !== "");

function set(element, name, value) {
  if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
  else if (absent(value)) return;
  else if (name === "key") element.dataset.key = value;
  else if (name === "href" && element.localName === "use") element.setAttribute(name, localSymbol(value));
  else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
  else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
  else if (name.startsWith("on")) listen(element, { ...handlers.get(element), [name.slice(2)]: value });
  else element.setAttribute(name, value === true ? "" : value);
}

function listen(element, table) {
  handlers.set(element, table);
  element.toggleAttribute("data-on", true);
  for (const type in table) element.addEventListener(type, dispatch);
}

function dispatch(event) {
  handlers.get(this)?.[event.type]?.(event);
}

// Make `live` hold these children. Elements that stay are kept, and with them focus, typing and animations.
export function patch(live, ...children) {
  const fresh = document.createDocumentFragment();
  fresh.append(...nodes(children));
  patchChildren(live, fresh);
}

// Gives a call that patches `live` with `draw(...data)`, but only when the data differ from the last call's.
export function region(live, draw) {
  let drawn = "";
  return (...data) => {
    const wanted = JSON.stringify(data);
    if (wanted !== drawn) patch(live, draw(...data));
    drawn = wanted;
  };
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0] ?? ""}`;

function patchChildren(live, fresh) {
  const spare = new Map();
  for (const node of live.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(identity(node))?.shift();
    return kept ? morph(kept, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = live.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else live.insertBefore(node, next);
  }
}

function morph(live, fresh) {
  const element = live.nodeType === Node.ELEMENT_NODE;
  // Handlers hold on to the data that they were drawn from, so they are always renewed.
  if (live.isEqualNode(fresh) && !(element && (handlers.has(fresh) || fresh.querySelector("[data-on]"))))
    return live;
  if (!element) return Object.assign(live, { data: fresh.data });
  for (const name of live.getAttributeNames()) if (!fresh.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) === value) continue;
    if (name === "style")
      live.style.cssText = value; // the security policy forbids the attribute itself
    else live.setAttribute(name, value);
  }
  if (handlers.has(fresh)) listen(live, handlers.get(fresh));
  else handlers.delete(live);
  patchChildren(live, fresh);
  return live;
}

// Link a style sheet. The promise settles once it has loaded, so that nothing is drawn bare.
export function styleSheet(href) {
  return new Promise((settle) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
