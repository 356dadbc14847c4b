// Decodes one stream of H.264 or HEVC, and gives up on packets when it cannot keep pace.

const MOST_QUEUED = 30; // Half a second of a moving screen.
const MOST_QUEUED_AT_FIRST = 700; // One who joins late gets up to 600 frames at once.

/** Why this browser cannot play any video, if it cannot. */
export function videoObstacle() {
  if (!isSecureContext) return "Browsers play the video only over HTTPS.";
  return globalThis.VideoDecoder ? "" : "This browser has no video decoder (WebCodecs).";
}

export class Video {
  #listener;
  #codec;
  #decoder = null; // None until a key frame comes.
  #joined = false; // The packets from before have all come.
  #drawn = false; // This decoder has given a frame.
  #current = false; // And it has worked through those packets.

  /** The listener hears `frame(it, width, height)`, `current()`, `lagged()` and `failed(why)`. */
  constructor(listener) {
    this.#listener = listener;
  }

  format({ codec, web_codec }) {
    this.close();
    this.#codec = web_codec ?? codec;
  }

  joined() {
    this.#joined = true;
    this.#checkCurrent();
  }

  packet({ key, timestamp, data }) {
    if (this.#decoder?.decodeQueueSize > (this.#current ? MOST_QUEUED : MOST_QUEUED_AT_FIRST)) {
      this.close();
      this.#listener.lagged();
    }
    if (!this.#decoder && !key) return;
    try {
      this.#decoder ??= this.#newDecoder();
      this.#decoder.decode(new EncodedVideoChunk({ type: key ? "key" : "delta", timestamp, data }));
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Until the next key frame. */
  close() {
    if (this.#decoder?.state === "configured") this.#decoder.close();
    this.#decoder = null;
    this.#drawn = this.#current = false;
  }

  #newDecoder() {
    const decoder = new VideoDecoder({
      output: (frame) => this.#output(frame),
      error: (error) => decoder === this.#decoder && this.#fail(error),
    });
    decoder.configure({ codec: this.#codec, optimizeForLatency: true });
    return decoder;
  }

  #output(frame) {
    this.#listener.frame(frame, frame.displayWidth, frame.displayHeight);
    frame.close();
    this.#drawn = true;
    this.#checkCurrent();
  }

  #checkCurrent() {
    if (this.#current || !this.#joined || !this.#drawn || this.#decoder.decodeQueueSize) return;
    this.#current = true;
    this.#listener.current();
  }

  /** Chromium names the lack of an HEVC decoder as it does any other failure. */
  async #fail({ name }) {
    this.close();
    const support = await VideoDecoder.isConfigSupported({ codec: this.#codec }).catch(() => ({}));
    this.#listener.failed(
      name === "NotSupportedError" || !support.supported
        ? `This browser cannot decode the phone's video (${this.#codec}).`
        : "This browser's video decoder failed.",
    );
  }
}
