// Building elements. Strings only ever become text nodes and attribute values, never markup.

const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function fill(element, ...children) {
  element.replaceChildren(...children.flat(3).filter(Boolean));
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** An HTML element. An attribute whose value is a function listens for the event of that name. */
const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The address of a file in the results folder. */
const fileAddress = (name) => `./${name.split("/").map(encodeURIComponent).join("/")}`;
const noteLostPicture = () => (byId("lost").hidden = false);

const image = (name, alt) =>
  html("img", { loading: "lazy", src: fileAddress(name), alt, error: noteLostPicture });

/** A scene's name, which may wrap after an underscore. */
const breakable = (name) => name.split(/(?<=_)/).flatMap((part) => [part, html("wbr")]);

const toggleButton = (pressed, attributes, ...children) =>
  html("button", { "aria-pressed": String(pressed), ...attributes }, ...children);

/** Refill a row of controls, and leave the keyboard's focus where it was in the row. */
function refill(row, controls) {
  const focused = [...row.children].indexOf(document.activeElement);
  fill(row, controls).children[focused]?.focus();
}
