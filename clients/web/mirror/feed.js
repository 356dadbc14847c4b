// Keeps a canvas showing a phone: by video where that works, and by images whenever it does not.

import { Problem } from "../gateway/problems.js";
import { Jpegs } from "./jpegs.js";
import { Video, videoObstacle } from "./video.js";

const RETRY_MS = 2000;
const PULSE_MS = 2000;
const PATIENCE_MS = 6000; // A still screen sends nothing, so only a late answer shows a stall.
const IMAGE_MS = 90_000; // Longer than adb may take, since a missed deadline ends the connection.

const STALLED = "The network or the phone is slow to answer.";
const NO_FRAME = "The video has given no picture yet.";
const DAMAGED = "A picture of the video was damaged.";
const LAGGED = "This device fell behind the video.";

export class Feed {
  #gateway;
  #device;
  #screen;
  #report;
  #video = null;
  #leave = null;
  #stopped = false;
  #polling = false;
  #noVideo = ""; // Why images are needed just now.
  #showing = null; // What is on the canvas and up to date: video or images.
  #problem = ""; // Why there is no image either.
  #overdue = 0;

  /**
   * `screen` has `draw(source, width, height)` and `wantedWidth()`. At each change `report` gets
   * `{showing, noVideo, problem}`, where `showing` is null unless the picture is up to date.
   */
  constructor(gateway, device, screen, report) {
    this.#gateway = gateway;
    this.#device = device;
    this.#screen = screen;
    this.#report = report;
    if (videoObstacle()) this.#useImages(videoObstacle());
    else this.#watch();
    this.#pulse();
    // A decoder may hold its first frames back, and a still screen sends no more.
    setTimeout(() => this.#showing || this.#noVideo || this.#poll(NO_FRAME), PATIENCE_MS);
  }

  stop() {
    this.#stopped = true;
    this.#leave?.();
    this.#video?.close();
  }

  #newVideo(Player) {
    return new Player({
      frame: (frame, width, height) => this.#screen.draw(frame, width, height),
      damaged: () => this.#useImages(DAMAGED),
      current: () => {
        this.#noVideo = this.#problem = "";
        this.#show("video");
      },
      lagged: () => this.#useImages(LAGGED),
      failed: (why) => {
        this.#leave?.();
        this.#useImages(why);
      },
    });
  }

  async #watch() {
    let joined = false;
    this.#video = this.#newVideo(Video);
    // A phone changes its codec with its backend.
    const play = (format) => {
      const Player = format.codec === "mjpeg" ? Jpegs : Video;
      if (!(this.#video instanceof Player)) {
        this.#video.close();
        this.#video = this.#newVideo(Player);
        if (joined) this.#video.joined();
      }
      this.#video.format(format);
    };
    const retry = async (why) => {
      this.#useImages(why);
      await pause(RETRY_MS);
      if (!this.#stopped) this.#watch();
    };
    try {
      this.#leave = await this.#gateway.stream("streams.watch", this.#device, {
        format: play,
        packet: (packet) => this.#video.packet(packet),
        live: () => {
          joined = true;
          this.#video.joined();
        },
        interrupted: ({ why }) => this.#useImages(why),
        ended: ({ why }) => retry(why),
      });
      if (this.#stopped) this.#leave();
    } catch (error) {
      retry(messageOf(error));
    }
  }

  #useImages(why) {
    this.#video?.close();
    this.#poll(why);
  }

  /** Until the video is up to date. */
  async #poll(why) {
    this.#noVideo = why;
    this.#show(this.#showing === "images" ? "images" : null);
    if (this.#polling) return;
    this.#polling = true;
    // The gateway sets the pace, by when it answers.
    while (this.#needsImages) await this.#fetchImage();
    this.#polling = false;
  }

  get #needsImages() {
    return !this.#stopped && Boolean(this.#noVideo);
  }

  async #fetchImage() {
    const params = { device: this.#device, width: this.#screen.wantedWidth() };
    try {
      const reply = this.#gateway.call("phones.screenshot", params, IMAGE_MS);
      const image = await decoded(await this.#timed(reply));
      if (!this.#needsImages) return;
      this.#screen.draw(image, image.naturalWidth, image.naturalHeight);
      this.#problem = "";
      this.#show("images");
    } catch (error) {
      const problem = messageOf(error);
      if (!this.#needsImages) return;
      this.#problem = problem;
      this.#show(null);
      await pause(RETRY_MS);
    }
  }

  async #pulse() {
    for (await pause(PULSE_MS); !this.#stopped; await pause(PULSE_MS)) {
      if (!this.#polling) await this.#timed(this.#gateway.call("status.get")).catch(messageOf);
    }
  }

  /** While the answer is late, the picture does not count as up to date. */
  async #timed(reply) {
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      this.#overdue++;
      this.#show(this.#showing);
    }, PATIENCE_MS);
    try {
      return await reply;
    } finally {
      clearTimeout(timer);
      if (late) {
        this.#overdue--;
        this.#show(this.#showing);
      }
    }
  }

  #show(showing) {
    this.#showing = showing;
    if (this.#stopped) return;
    const picture = { showing, noVideo: this.#noVideo, problem: this.#problem };
    this.#report(this.#overdue ? { ...picture, showing: null, problem: STALLED } : picture);
  }
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function messageOf(error) {
  if (!(error instanceof Problem)) throw error;
  return error.message;
}

async function decoded({ type, data }) {
  const image = new Image();
  image.src = `data:${type};base64,${data}`;
  await image.decode().catch(() => {
    throw new Problem("This browser could not show the phone's picture.");
  });
  return image;
}
