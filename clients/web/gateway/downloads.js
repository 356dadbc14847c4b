// Fetches a task's video, report or data into the browser's memory.

import { size } from "../words/figures.js";
import { fromBase64Url } from "./base64.js";
import { Problem } from "./problems.js";

const MOST_BYTES = 300e6; // A phone ends a page that takes much more.

/**
 * `asked` is as for `history.download`, and `progress` hears how many bytes have come.
 * Gives a File, or null once the signal has aborted.
 */
export async function download(gateway, asked, { signal, progress }) {
  let number;
  const cancel = () => number && gateway.notify("downloads.cancel", { download: number });
  signal.addEventListener("abort", cancel);
  try {
    const { name, type, ...begun } = await gateway.call("history.download", asked);
    number = begun.download;
    const pieces = [];
    let bytes = 0;
    while (!signal.aborted) {
      const { data, done } = await gateway.call("downloads.read", { download: number });
      if (signal.aborted) break;
      pieces.push(new Blob([fromBase64Url(data)]));
      bytes += pieces.at(-1).size;
      if (done) {
        number = null;
        return new File(pieces, name, { type });
      }
      if (bytes > MOST_BYTES) throw tooLarge(asked);
      progress(bytes);
    }
    return null;
  } catch (error) {
    if (signal.aborted && error instanceof Problem) return null;
    throw error;
  } finally {
    signal.removeEventListener("abort", cancel);
    cancel();
  }
}

function tooLarge({ id, format }) {
  const command = `pinky history export ${id} --format ${format}`;
  return new Problem(`The page takes at most ${size(MOST_BYTES)}. Save it with \`${command}\`.`);
}
