// What the binary sends to a page, and what a game's drawing gives the viewer.

// ---- A match

export interface Match extends Progress {
  /** What the game tells its first seat at the start. */
  setup: unknown;
  seats: Seat[];
  clock: { turn_ms: number; bank_ms: number } | null;
  /** Whether it is being played now. */
  live: boolean;
  /** The seat that whoever has the page plays. */
  person: number | null;
  /** Whether notes, logs and drawings were left out. */
  withheld: boolean;
  /** In a tournament, the matches between the same two bots. */
  series?: string[] | null;
  /** Whether there is a document of reviews. */
  coached?: boolean;
}

/** What the coach says of one seat. */
export interface Review {
  seat: number;
  /** The dearest first. */
  moments: Lesson[];
  facts: { words: string }[];
}

export interface Lesson {
  frame: number;
  words: string;
}

export interface Seat {
  name: string;
  /** What the bot calls itself. */
  alias: string | null;
  /** The seat's own name, such as "blue". */
  place: string | null;
  bystander: boolean;
}

/** How far a match has come. Its lists hold what is new since the frame `from`. */
export interface Progress {
  /** Goes up at each rewind, after which all starts again from frame 0. */
  take: number;
  from: number;
  frames: number;
  /** The first frame of every chunk. */
  chunks: number[];
  /** By seat, each frame at which its standing changed, with the new value. */
  standings: [number, number][][];
  account: [number, string][];
  marks: Mark[];
  /** The last frames of a live match. */
  recent: Frame[];
  result: Result | null;
  /** Whether more is about to happen. */
  busy?: boolean;
  /** Present while the game waits for the person. */
  asked: { legal: unknown[] | null } | null;
  notice: string | null;
}

export interface Mark {
  frame: number;
  seat: number;
  kind: "fault" | "skipped" | "forfeit";
}

export interface Result {
  winners: number[];
  reason: string;
  seats: { score: number; faults: number; forfeit: { kind: string; message: string } | null }[];
}

export interface Frame {
  scene: unknown;
  /** What the bots did on the way to this frame. */
  turns?: Turn[];
}

export interface Turn {
  seat: number;
  used_us?: number;
  bank_us?: number;
  skipped?: boolean;
  notes?: string[];
  log?: string[];
  faults?: string[];
  draw?: Shape[];
}

type Ink = string | null;
export type Shape =
  | ["point", number, number, Ink]
  | ["line", number, number, number, number, Ink]
  | ["text", number, number, string, Ink];

// ---- A game's drawing

export type Point = [number, number];
export type Pen = CanvasRenderingContext2D;

export interface Game<Setup = any, Scene = any> {
  title: string;
  /** What one frame is called: "Move", "Round". */
  unit: string;
  /** Frames a second at normal speed. */
  pace: number;
  /**
   * For a picture in which things jump: the most times a second that it may change, so that it
   * cannot flash at speed. Three flashes take six changes of one spot, so 5 is always safe.
   */
  mostPictures?: number;
  /** What the chart of who is ahead measures. */
  measure: string;
  /** By seat. Without them the viewer picks its own. */
  colors?: string[];
  /** How many earlier scenes a moment needs, for trails. One by default. */
  memory?: number;
  /** The game's own words for the controls. */
  words?: { play: string; pause: string; step: string; start: string };
  create(context: Context<Setup>): Picture<Scene>;
}

export interface Context<Setup = any> {
  setup: Setup;
  seats: Seat[];
  colors: string[];
  /** The seat of the person who plays, if one does. */
  person: number | null;
  /** Plays one of the actions offered to the person. */
  choose(action: unknown): void;
  /** Shows this seat's notes and clock, where there are too many seats to show all. */
  focus(seat: number): void;
  redraw(): void;
}

export interface Moment<Scene = any> {
  scene: Scene;
  /** Earlier scenes, the latest first. */
  past: Scene[];
  /** How far the change from `past[0]` has come, from 0 to 1. */
  phase: number;
  /** Whether to leave out passing effects, which at speed would flash. */
  calm: boolean;
  /** By seat, what it did on the way here. */
  turns: (Turn | undefined)[];
}

export interface Gauge {
  label: string;
  value: number;
  most: number;
  text?: string;
}

export interface Picture<Scene = any> {
  /** The field's width and height, in the units that `draw` and `click` use. */
  size: Point;
  draw(pen: Pen, moment: Moment<Scene>): void;
  /** The scene in words, for those who cannot see it. */
  describe(scene: Scene): string;
  /** The figures on a seat's card. */
  gauges?(scene: Scene, seat: number): Gauge[];
  /** Where a point of a bot's drawing lies on the field. */
  place?(seat: number, x: number, y: number): Point;
  /** Elements to lay over the field, under it, and beside it. */
  over?: HTMLElement;
  under?: HTMLElement;
  beside?: HTMLElement;
  /** Brings those elements up to date. */
  update?(scene: Scene): void;

  /** How to play, in a line. */
  hint?: string;
  /** In a game of turns: the actions open to the person, or none while they must wait. */
  offer?(legal: any[]): void;
  /** In a game that runs by itself: the person's action for the next step. */
  act?(): unknown;
  /** A key went down or up. True if it is one of the game's. */
  key?(key: string, down: boolean): boolean;
  click?(at: Point, button: number): void;
}

// ---- A tournament

export interface Overview {
  /** Changes whenever anything else does. */
  edition: number;
  /** Whether to keep asking for newer editions. */
  served: boolean;
  format: "round-robin" | "knockout" | "swiss" | "gauntlet" | "melee" | "adaptive" | "ladder";
  games: number;
  /** The short title of each round or world that has a page. */
  stages: string[];
  matches: number;
  scheduled: number;
  ranked_by: string;
  aliases: boolean;
  /** How many matches have a replay here, if not all do. */
  replays: number | null;
  /** The bots along one side of a tile of the cross table. */
  tile: number;
  /** The bots along the top of the whole cross table. */
  columns: number;
  rows: Row[];
  absent: { name: string; reason: string }[];
}

export interface Named {
  id: string;
  name: string;
}

export interface Row extends Named {
  /** A knock-out's baselines have none. */
  rank: number | null;
  baseline: boolean;
  /** In a knock-out, how far it came. */
  reached: string | null;
  role: string | null;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  score: number;
  rating: number;
  low: number;
  high: number;
  clear_of_next: boolean | null;
  forfeits: Record<string, number>;
}

/** One result: a match, or where roles differ, one in each role. */
export interface Duel {
  rival: Named;
  score: number;
  legs: { replay: string | null; place: string | null; scores: Point; forfeit: string | null }[];
}

export interface Dossier {
  duels: Duel[];
  /** Places in `duels`. */
  worst: number[];
  /** In a melee, its place in each world. */
  worlds: (Placing & { world: number; of: number; replay: string | null })[];
  forfeits: { company: string; replay: string | null; kind: string; message: string }[];
  time: { matches: number; mean_us: number; most_us: number | null; turn_ms: number } | null;
  /** Only a ladder has any. */
  history: Rung[];
}

export interface Rung {
  /** In seconds since 1970. */
  at: number;
  version: number;
  /** The lower end of the interval, the rating, and the upper end. */
  elo: [number, number, number];
}

export interface Tile {
  rows: Named[];
  columns: Named[];
  cells: ({ score: number; games: number; replay: string | null } | null)[][];
}

/** A tie of a knock-out, or a pairing of a round. */
export interface Tie {
  /** A side may be empty or not yet known, and a bot that has left has no id. */
  sides: ({ id: string | null; name: string; seed: number | null } | null)[];
  points?: Point | null;
  /** A place in `sides`. */
  winner?: number | null;
  bye?: boolean;
  /** What decided it, if the points did not; in a play-in, also its round. */
  remark?: string | null;
  replay?: string | null;
}

export interface TieGroup {
  title: string;
  ties: Tie[];
}

export interface Bracket {
  rounds: TieGroup[];
  play_ins: TieGroup[];
}

export interface Placing {
  place: number;
  score: number;
  forfeit: string | null;
}

/** A round has ties, and a melee's world has heats. */
export interface Stage {
  ties: Tie[];
  heats: { again: boolean; replay: string | null; placings: (Placing & { bot: Named })[] }[];
}
