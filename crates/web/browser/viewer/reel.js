// A match's frames, fetched a chunk at a time, and what is known of it as a whole.

/** @import { Frame, Match, Progress } from "web/types" */
import { load } from "web/data.js";

const CHUNKS_KEPT = 8;
const RECENT_KEPT = 600;

/** The place of the last entry whose frame is not after this one, or -1.
 * @type {<T>(list: T[], frame: number, frameOf: (entry: T) => number) => number} */
export function latest(list, frame, frameOf) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frameOf(list[middle]) <= frame) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export class Reel {
  /** By number, the least lately fetched first.
   * @type {Map<number, Frame[]>} */
  #chunks = new Map();
  /** @type {Map<number, Promise<void>>} */
  #fetching = new Map();
  /** Frames that came with news of a live match.
   * @type {Map<number, Frame>} */
  #recent = new Map();

  /** @param {string} path @param {Match} match */
  constructor(path, match) {
    this.path = path;
    this.match = match;
    this.#keepRecent(match);
  }

  get last() {
    return this.match.frames - 1;
  }

  /** The frame, if it is at hand.
   * @param {number} index */
  frame(index) {
    const chunk = this.#chunkOf(index);
    return this.#recent.get(index) ?? this.#chunks.get(chunk)?.[index - this.match.chunks[chunk]];
  }

  /** Starts to fetch whichever of these frames are not at hand, and returns what to wait for.
   * @param {number} first @param {number} last */
  fetch(first, last) {
    const lacking = new Set();
    for (let index = Math.max(0, first); index <= Math.min(last, this.last); index++) {
      if (!this.frame(index)) lacking.add(this.#chunkOf(index));
    }
    return [...lacking].map((chunk) => this.#fetching.get(chunk) ?? this.#fetchChunk(chunk));
  }

  /** Takes in news of a live match.
   * @param {Progress} news */
  extend(news) {
    const { match } = this;
    if (news.take !== match.take)
      [this.#chunks, this.#fetching, this.#recent] = [new Map(), new Map(), new Map()];
    /** @type {<T>(old: T[], added: T[]) => T[]} */
    const join = (old, added) => (news.from === 0 ? added : added.length > 0 ? old.concat(added) : old);
    Object.assign(match, news, {
      standings: news.standings.map((added, seat) => join(match.standings[seat], added)),
      account: join(match.account, news.account),
      marks: join(match.marks, news.marks),
    });
    this.#keepRecent(news);
  }

  /** @param {Progress} news */
  #keepRecent({ recent, frames }) {
    recent.forEach((frame, place) => this.#recent.set(frames - recent.length + place, frame));
    for (const index of this.#recent.keys()) {
      if (index >= frames - RECENT_KEPT) break;
      this.#recent.delete(index);
    }
  }

  /** @param {number} index */
  #chunkOf(index) {
    return latest(this.match.chunks, index, (start) => start);
  }

  /** @param {number} chunk */
  #fetchChunk(chunk) {
    // After a rewind these are no longer the reel's, so a late answer does no harm.
    const [chunks, fetching] = [this.#chunks, this.#fetching];
    const done = load(`${this.path}/${chunk}`).then((frames) => {
      fetching.delete(chunk);
      chunks.delete(chunk);
      chunks.set(chunk, frames);
      // A trail over small chunks may need more of them than are usually kept.
      const spare = [...chunks.keys()].filter((other) => Math.abs(other - chunk) > CHUNKS_KEPT);
      spare.slice(0, -CHUNKS_KEPT).forEach((other) => chunks.delete(other));
    });
    fetching.set(chunk, done);
    return done;
  }
}
