// Where in a match the viewer is, and how that moves with time.

/** @import { Reel } from "web/viewer/reel.js" */
import { prefersStillness } from "web/dom.js";

/** The slowest is the slow motion of Torch the Flag's course. */
export const SPEEDS = [1 / 6, 1 / 2, 1, 2, 4, 8, 16];
/** A game with fewer frames a second than this changes much from one to the next. */
const SLOW_PACE = 3;
/** Three flashes a second take six changes, so a picture that changes less often cannot flash. */
const CALM_GAP_MS = 200;

export class Playhead {
  /** In frames. 2.5 is halfway through the change from frame 2 to frame 3. */
  position = 0;
  playing = false;
  speed = 1;
  /** While paused, the frame that a step is gliding to. */
  #goal = 0;

  /** @param {Reel} reel @param {number} pace @param {() => void} changed */
  constructor(reel, pace, changed) {
    this.reel = reel;
    this.pace = pace;
    this.changed = changed;
  }

  get frame() {
    return Math.ceil(this.position);
  }

  get phase() {
    return this.calm ? 1 : 1 - (this.frame - this.position);
  }

  get calm() {
    return prefersStillness() || (this.playing && this.speed > 2);
  }

  /** The least time between two pictures while it plays. */
  get gap() {
    return this.playing && this.calm && this.pace < SLOW_PACE ? CALM_GAP_MS : 0;
  }

  get isMoving() {
    return this.position < (this.playing ? this.reel.last : this.#goal);
  }

  get isAtEnd() {
    return this.position >= this.reel.last;
  }

  /** @param {number} seconds */
  advance(seconds) {
    const [goal, speed] = this.playing ? [this.reel.last, this.speed] : [this.#goal, Math.min(this.speed, 2)];
    this.position = Math.min(goal, this.position + seconds * this.pace * speed);
    if (this.playing && this.isAtEnd && this.reel.match.result) this.seek(this.reel.last);
  }

  play() {
    if (this.isAtEnd && this.reel.match.result) this.position = 0;
    this.playing = true;
    this.changed();
  }

  pause() {
    this.seek(this.frame);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} frame */
  seek(frame) {
    this.playing = false;
    this.position = this.#goal = Math.max(0, Math.min(this.reel.last, frame));
    this.changed();
  }

  step() {
    const from = this.frame;
    this.seek(from + 1);
    // Just past the old frame, so that the next step starts from the new one.
    if (!this.calm && this.frame > from) this.position = from + 1e-6;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.changed();
  }

  /** @param {number} notches */
  shiftSpeed(notches) {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + notches] ?? this.speed);
  }
}
