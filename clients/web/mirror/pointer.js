// Turns fingers, a mouse and its wheel on the picture into touches on the phone.

const MOST_FINGERS = 10;
const BUTTON_KEYS = { 1: "home", 2: "back" }; // The middle one and the right one.
const PER_NOTCH = [100, 3, 0.25]; // By `deltaMode`: pixels, lines, pages.
const MOST_NOTCHES = 16;

/**
 * `hand` has `send(method, params)` and `notify(method, params)`, and `ready()`, which says whether
 * a touch may begin. Gives the function that breaks off a gesture, without a click.
 */
export function steerByPointer(canvas, hand) {
  const fingers = new Map(); // By pointer id.
  let turned = null; // Notches that wait for the phone to take the last ones.
  let turning = false;

  /** Measured once for a finger, so that a page that shifts under it makes no swipe. */
  function placer() {
    const { width, height } = canvas;
    const box = canvas.getBoundingClientRect();
    return ({ clientX, clientY }) => ({
      x: ((clientX - box.left) * width) / box.width,
      y: ((clientY - box.top) * height) / box.height,
      width,
      height,
    });
  }

  function down(event) {
    if (!hand.ready()) return;
    if (event.button in BUTTON_KEYS) hand.send("steer.key", { key: BUTTON_KEYS[event.button] });
    if (event.button !== 0 || fingers.size === MOST_FINGERS) return;
    const taken = [...fingers.values()].map(({ finger }) => finger);
    let finger = 0;
    while (taken.includes(finger)) finger++;
    const place = placer();
    fingers.set(event.pointerId, { finger, place });
    canvas.setPointerCapture(event.pointerId);
    hand.send("steer.touch", { phase: "down", finger, ...place(event) });
  }

  function touch(phase, event) {
    const { finger, place } = fingers.get(event.pointerId);
    return { phase, finger, ...place(event) };
  }

  function move(event) {
    if (fingers.has(event.pointerId)) hand.notify("steer.touch", touch("move", event));
  }

  function up(event) {
    if (!fingers.has(event.pointerId)) return;
    hand.send("steer.touch", touch("up", event));
    fingers.delete(event.pointerId);
  }

  function cancel() {
    turned = null;
    if (!fingers.size) return;
    fingers.clear();
    hand.notify("steer.touch", { phase: "cancel", x: 0, y: 0, width: 1, height: 1 });
  }

  async function wheel(event) {
    if (event.ctrlKey || !hand.ready({ quietly: true })) return; // With Ctrl it zooms the page.
    event.preventDefault();
    const add = (notches, delta) =>
      Math.max(-MOST_NOTCHES, Math.min(MOST_NOTCHES, notches + delta / PER_NOTCH[event.deltaMode]));
    turned = {
      ...placer()(event),
      up: add(turned?.up ?? 0, -event.deltaY),
      right: add(turned?.right ?? 0, event.deltaX),
    };
    if (turning) return;
    turning = true;
    while (turned) {
      const params = turned;
      turned = null;
      await hand.send("steer.wheel", params);
    }
    turning = false;
  }

  const lost = ({ pointerId }) => fingers.has(pointerId) && cancel();
  // Safari ignores `touch-action` for its magnifier and its swipe back.
  const keep = (event) => hand.ready({ quietly: true }) && event.preventDefault();
  const handlers = {
    pointerdown: down,
    pointermove: move,
    pointerup: up,
    pointercancel: lost,
    lostpointercapture: lost,
    wheel,
    touchstart: keep,
    contextmenu: keep,
  };
  for (const [type, handler] of Object.entries(handlers)) {
    canvas.addEventListener(type, handler, { passive: false });
  }
  return cancel;
}
