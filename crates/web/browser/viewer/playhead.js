// Where in a match the viewer is, and how that moves with time.

/** @import { Game } from "web/types" */
/** @import { Reel } from "web/viewer/reel.js" */
import { prefersStillness } from "web/dom.js";

/** The slowest is the slow motion of Torch the Flag's course. */
export const SPEEDS = [1 / 6, 1 / 2, 1, 2, 4, 8, 16];

export class Playhead {
  /** In frames. 2.5 is halfway through the change from frame 2 to frame 3. */
  position = 0;
  playing = false;
  speed = 1;
  /** While paused, the frame that a step is gliding to. */
  #goal = 0;
  /** Whether it has come to the newest frame of a person's game, and is to stay with the newest. */
  keepsUp = false;

  /** @param {Reel} reel @param {Game} game @param {() => void} changed */
  constructor(reel, game, changed) {
    this.reel = reel;
    this.pace = game.pace;
    this.mostPictures = game.mostPictures ?? Infinity;
    this.changed = changed;
  }

  get frame() {
    return Math.ceil(this.position);
  }

  get phase() {
    return this.calm || prefersStillness() ? 1 : 1 - (this.frame - this.position);
  }

  get calm() {
    return this.playing && (this.speed > 2 || prefersStillness());
  }

  /** The least time between two pictures, in milliseconds. */
  get gap() {
    return this.playing && this.pace * this.speed > this.mostPictures ? 1000 / this.mostPictures : 0;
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
    this.keepsUp ||= this.isAtEnd && this.reel.match.person !== null;
    if (this.playing && this.isAtEnd && this.reel.match.result) this.seek(this.reel.last);
  }

  play() {
    if (this.isAtEnd && this.reel.match.result) this.seek(0);
    this.playing = true;
    this.changed();
  }

  pause() {
    this.seek(this.keepsUp ? this.reel.last : this.frame);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} frame */
  seek(frame) {
    this.playing = false;
    this.position = this.#goal = Math.max(0, Math.min(this.reel.last, frame));
    this.keepsUp = this.isAtEnd && this.reel.match.person !== null;
    this.changed();
  }

  step() {
    const from = this.frame;
    this.seek(from + 1);
    // Just past the old frame, so that the next step starts from the new one.
    if (!prefersStillness() && this.frame > from) this.position = from + 1e-6;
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
