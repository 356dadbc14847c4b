// Shows one stream of MJPEG. Each packet is a whole picture, so only the latest matters.

export class Jpegs {
  #listener;
  #waiting = null;
  #decoding = false;
  #turn = 0; // A picture from before `close` is not shown after it.
  #joined = false;
  #drawn = false;
  #current = false;

  /** The listener is a `Video`'s. */
  constructor(listener) {
    this.#listener = listener;
  }

  format() {
    this.close();
  }

  joined() {
    this.#joined = true;
    this.#checkCurrent();
  }

  packet({ data }) {
    this.#waiting = data;
    if (!this.#decoding) this.#decode();
  }

  close() {
    this.#turn++;
    this.#waiting = null;
    this.#drawn = this.#current = false;
  }

  async #decode() {
    this.#decoding = true;
    while (this.#waiting) {
      const [turn, jpeg] = [this.#turn, new Blob([this.#waiting], { type: "image/jpeg" })];
      this.#waiting = null;
      const picture = await createImageBitmap(jpeg).catch(() => null);
      if (turn === this.#turn) this.#show(picture);
      picture?.close();
    }
    this.#decoding = false;
  }

  #show(picture) {
    if (!picture) {
      this.close();
      this.#listener.damaged();
      return;
    }
    this.#listener.frame(picture, picture.width, picture.height);
    this.#drawn = true;
    this.#checkCurrent();
  }

  #checkCurrent() {
    if (this.#current || !this.#joined || !this.#drawn) return;
    this.#current = true;
    this.#listener.current();
  }
}
