// Makes the browser's Back close whatever was opened last: a sheet, a screen or a tab.
// The history holds one entry for each. The address never changes, so no link can open one.

const layers = [];
let travelling = false;

const depth = () => history.state?.depth ?? 0;

/**
 * Back calls `close`, which may return false to stay.
 * Gives the function to call once the layer has closed, by whatever means.
 */
export function onBack(close) {
  const layer = { close };
  layers.push(layer);
  align();
  return () => forget(layer);
}

export function followHistory() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    if (travelling) travelling = false;
    else closeDownTo(depth());
    align();
  });
  align(); // A reload keeps the entries of layers that are gone.
}

function closeDownTo(wanted) {
  for (const layer of layers.slice(wanted).reverse()) {
    if (layer.close() === false) return;
    forget(layer);
  }
}

function forget(layer) {
  if (layers.includes(layer)) layers.splice(layers.indexOf(layer), 1);
  setTimeout(align); // A layer that opens in its place takes over its entry.
}

function align() {
  if (travelling) return;
  while (depth() < layers.length) history.pushState({ depth: depth() + 1 }, "");
  travelling = depth() > layers.length && depth() < history.length;
  if (travelling) history.go(layers.length - depth());
}
