// Building elements. Whatever is given as a child stays text.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "is") element.classList.add(...Object.keys(value).filter((each) => value[each]));
    else if (key === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(key, "");
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}

// The keyboard's focus and open sections survive, by each element's `data-key`.
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  const opened = new Map([...parent.querySelectorAll("details[data-key]")].map((each) => [each.dataset.key, each.open]));
  parent.replaceChildren(...present(children));
  for (const element of parent.querySelectorAll("[data-key]")) {
    if (opened.has(element.dataset.key)) element.open = opened.get(element.dataset.key);
    if (element.dataset.key === focused) element.focus({ preventScroll: true });
  }
}

export function focusIfLost(element) {
  if (document.activeElement === document.body) element?.focus({ preventScroll: true });
}

export function button(label, onclick, { kind = "", key = label, ...attributes } = {}) {
  return h(`button.button${kind && "." + kind}`, { type: "button", onclick, "data-key": key, ...attributes }, label);
}

export function section(key, summary, ...children) {
  return h("details", { "data-key": key }, h("summary", { "data-key": `${key} summary` }, summary), children);
}

// A browser may forbid storage, or have run out of it; the page then just forgets.
export function recall(key, otherwise, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`montecarlo ${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`montecarlo ${key}`, JSON.stringify(value));
  } catch {}
}
