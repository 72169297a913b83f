// Text reaches the page only as text nodes and attributes, so a title can never become markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element ${id}`);
  return found;
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {() => void} action
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function button(action, attributes, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * Replaces the children of an element. If one of its buttons had the focus, the button that takes
 * its place gets it, so that a keyboard does not start again from the top.
 * @param {string} id
 * @param {Node[]} children
 */
export function refill(id, children) {
  const parent = byId(id);
  const focused = [...parent.querySelectorAll("button")].findIndex((one) => one.matches(":focus"));
  parent.replaceChildren(...children);
  const buttons = parent.querySelectorAll("button");
  buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Gives an element a paragraph for each text, unless it has them already.
 * @param {string} id
 * @param {string[]} texts
 */
export function sayAll(id, texts) {
  if (byId(id).textContent !== texts.join(""))
    refill(
      id,
      texts.map((text) => html("p", {}, text)),
    );
}

/**
 * Gives a fieldset a radio button for each value, unless it has them already, and checks one.
 * @param {string} id
 * @param {[string, ...(Node | string)[]][]} options each a value, and then its label
 * @param {string} chosen
 */
export function showRadios(id, options, chosen) {
  const shape = options.map(([value, label]) => (typeof label === "string" ? value + label : value)).join();
  if (byId(id).dataset.shape !== shape) {
    byId(id).dataset.shape = shape;
    for (const label of byId(id).querySelectorAll("label")) label.remove();
    for (const [value, ...label] of options) {
      byId(id).append(html("label", {}, html("input", { type: "radio", name: id, value }), ...label));
    }
  }
  for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === chosen;
}

/**
 * The same for a list to choose from.
 * @param {string} id
 * @param {string[][]} options each a value and its label
 * @param {string} chosen
 */
export function showOptions(id, options, chosen) {
  if (byId(id).textContent !== options.map(([, label]) => label).join("")) {
    refill(
      id,
      options.map(([value, label]) => html("option", { value }, label)),
    );
  }
  field(id).value = chosen;
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} id of a field, or of a group of radio buttons
 * @param {(value: string) => void} action
 */
export function onChange(id, action) {
  byId(id).addEventListener("change", ({ target }) => action(/** @type {HTMLInputElement} */ (target).value));
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Gives a field its text, but leaves alone what is being typed in the same place.
 * @param {string} id
 * @param {string} text
 * @param {string} place what the text is about
 */
export function showText(id, text, place) {
  const isTyping = document.hasFocus() && field(id).matches(":focus") && field(id).dataset.place === place;
  if (!isTyping) field(id).value = text;
  field(id).dataset.place = place;
}

/**
 * Says in the element how it went. Where the browser will not copy, it shows the text instead.
 * @param {string} text
 * @param {string} what
 * @param {string} id
 */
export async function copy(text, what, id) {
  try {
    await navigator.clipboard.writeText(text);
    say(id, `${what} copied.`);
  } catch {
    say(id, `The browser would not copy this: ${text}`);
  }
}
