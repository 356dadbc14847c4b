// Builds and updates elements. A string is only ever a text node.
// A view is `{element, update(value)}`; it keeps its elements, so focus and typing survive news.

const SVG = "http://www.w3.org/2000/svg";
let lastId = 0;

/** `h("button.quiet", {type: "button", onclick}, "Pause")`. Falsy children are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, attributes, children);
}

function fill(element, classes, attributes, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function button(classes, onclick, ...children) {
  return h(`button${classes}`, { type: "button", onclick }, ...children);
}

export function uniqueId() {
  return `e${++lastId}`;
}

/** A landmark that is named by its heading. Focus can rest on the heading. */
export function section(classes, title, ...children) {
  const heading = h("h2", { id: uniqueId(), tabindex: -1 }, title);
  return h(`section${classes}`, { "aria-labelledby": heading.id }, heading, ...children);
}

/** Returns a function that redraws the element's content when its arguments change. */
export function redrawn(element, draw) {
  let drawn;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted !== drawn) element.replaceChildren(...[draw(...values)].flat().filter(Boolean));
    drawn = wanted;
  };
}

/** Returns a function that keeps one view in the element for each item, by its id. */
export function keyed(element, viewOf) {
  const views = new Map();
  return (items, ...context) => {
    for (const [id, view] of views) {
      if (items.some((item) => item.id === id)) continue;
      view.element.remove();
      views.delete(id);
    }
    items.forEach((item, index) => {
      if (!views.has(item.id)) views.set(item.id, viewOf(item));
      const view = views.get(item.id);
      view.update?.(item, ...context);
      const there = element.children[index] ?? null;
      if (there !== view.element) element.insertBefore(view.element, there);
    });
  };
}
