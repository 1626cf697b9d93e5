// Our own walkers, as `wanderbook.Snake` and the rest. Their rules are the Rust ones, and none of them draws.

/** @import { Cell, Loose } from "./types.d.ts" */
import { api, facts, host } from "./host.js";
import { createVector } from "./vector.js";

const MODES = ["cascade", "weighted", "thresholds"];
const MOVES = ["right", "left", "down", "up", "stay"];
const DIRECTIONS = ["up", "right", "down", "left"];
/** @type {Record<string, Cell>} */
const OFFSETS = {
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  stay: { x: 0, y: 0 },
};

/** @type {(word: unknown, words: string[], what: string) => number} */
function placeAmong(word, words, what) {
  const place = words.indexOf(String(word));
  if (place < 0) throw new Error(`${what} must be one of "${words.join('", "')}", not ${JSON.stringify(word)}`);
  return place;
}

/** @type {(numbers: number[]) => Cell[]} */
const cellsOf = (numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, at) => ({ x: numbers[2 * at], y: numbers[2 * at + 1] }));

/** @type {(grid: unknown, what: string) => Grid} */
function needGrid(grid, what) {
  if (grid instanceof Grid) return grid;
  throw new Error(`a ${what} needs a grid first, as in \`new wanderbook.${what}(new wanderbook.Grid(16, 16))\``);
}

/** Square cells, which it lays in the middle of the canvas. */
class Grid {
  /** @param {number} cols @param {number} rows */
  constructor(cols, rows = cols) {
    if (!(cols >= 1 && rows >= 1)) throw new Error(`a grid needs its columns and rows, not ${cols} and ${rows}`);
    this.cols = Math.floor(cols);
    this.rows = Math.floor(rows);
    /** In cells. */
    this.margin = 1;
  }

  /** A cell's side, on the canvas. */
  get size() {
    return Math.min(api.width / (this.cols + 2 * this.margin), api.height / (this.rows + 2 * this.margin));
  }

  /** @param {Cell} cell */
  place({ x, y }) {
    const { size, cols, rows } = this;
    return createVector(api.width / 2 + (x + 0.5 - cols / 2) * size, api.height / 2 + (y + 0.5 - rows / 2) * size);
  }

  /** It may be off the grid. @param {number} x @param {number} y */
  cellAt(x, y) {
    const [across, down] = [(x - api.width / 2) / this.size, (y - api.height / 2) / this.size];
    return { x: Math.floor(across + this.cols / 2), y: Math.floor(down + this.rows / 2) };
  }

  /** @param {Cell} cell */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.cols && y < this.rows;
  }

  cells() {
    return Array.from({ length: this.cols * this.rows }, (_, at) => ({
      x: at % this.cols,
      y: Math.floor(at / this.cols),
    }));
  }

  /** @param {Cell} cell @param {string} direction */
  next({ x, y }, direction) {
    const offset = OFFSETS[MOVES[placeAmong(direction, MOVES, "a direction")]];
    return { x: x + offset.x, y: y + offset.y };
  }

  /** How many steps apart two cells are. @param {Cell} one @param {Cell} other */
  distance(one, other) {
    return Math.abs(one.x - other.x) + Math.abs(one.y - other.y);
  }
}

class ChanceLaw {
  /** @type {[number, number, number, number, number]} */
  #law;

  /** @param {Loose} chances Of right, left, down and up. */
  constructor(chances, mode = "weighted") {
    if (chances?.length !== 4 || !chances.every((/** @type {unknown} */ chance) => Number.isFinite(chance)))
      throw new Error("a ChanceLaw needs a list of four numbers: the chances of right, left, down and up");
    this.#law = [placeAmong(mode, MODES, "a law's mode"), chances[0], chances[1], chances[2], chances[3]];
    const [hue, x, y, ...odds] = host.describeLaw(...this.#law);
    this.hue = hue;
    this.drift = { x, y };
    this.odds = Object.fromEntries(MOVES.map((move, at) => [move, odds[at]]));
  }

  /** A step of length 1, or of none. */
  roll() {
    return { ...OFFSETS[MOVES[host.rollLaw(...this.#law)]] };
  }
}

class Snake {
  #number;
  #cap = Infinity;
  #appetite = 1;

  /** @param {Grid} grid @param {number} cap */
  constructor(grid, cap = Infinity) {
    this.grid = needGrid(grid, "Snake");
    this.#number = host.newSnake(grid.cols, grid.rows);
    this.cap = cap;
  }

  /** How long it may be, not counting apples. */
  get cap() {
    return this.#cap;
  }

  set cap(cap) {
    if (!(cap >= 1)) throw new Error(`a snake's cap must be a number from 1 up, not ${cap}`);
    host.setUpSnake(this.#number, (this.#cap = +cap), this.#appetite);
  }

  /** The share of its steps that head for an apple. */
  get appetite() {
    return this.#appetite;
  }

  set appetite(appetite) {
    if (!(appetite >= 0 && appetite <= 1)) throw new Error(`a snake's appetite must be from 0 to 1, not ${appetite}`);
    host.setUpSnake(this.#number, this.#cap, (this.#appetite = +appetite));
  }

  get body() {
    return cellsOf(host.snakeBody(this.#number));
  }

  get head() {
    return this.body[0];
  }

  get apples() {
    return cellsOf(host.snakeApples(this.#number));
  }

  get eaten() {
    return host.snakeEaten(this.#number);
  }

  /** @param {Cell} [to] */
  step(to) {
    return to ? host.stepSnakeTo(this.#number, to.x, to.y) : host.stepSnake(this.#number);
  }

  reverse() {
    host.reverseSnake(this.#number);
  }

  restart() {
    host.restartSnake(this.#number);
  }

  /** @param {Cell} cell */
  dropApple({ x, y }) {
    return host.dropApple(this.#number, x, y);
  }

  /** @param {Cell} cell */
  removeApple({ x, y }) {
    return host.removeApple(this.#number, x, y);
  }

  /** @param {Cell} cell */
  isFree({ x, y }) {
    return host.isFreeOfSnake(this.#number, x, y);
  }
}

/** Snake the game. It has what `describe_game` in `bindings/walkers.rs` says of it. */
class Game {
  #number;
  #agent;
  #seed = facts.seed;

  /**
   * @param {Grid} grid
   * @param {string | ((game: Game) => string | undefined)} [agent] One of ours by its name, or the sketch's own.
   */
  constructor(grid, agent) {
    this.grid = needGrid(grid, "Game");
    this.#agent = typeof agent === "function" ? agent : undefined;
    this.#number = host.newGame(grid.cols, grid.rows, typeof agent === "string" ? agent : "human", this.#seed);
    this.#look();
  }

  #look() {
    const { direction, safeMoves, length, ...rest } = host.describeGame(this.#number);
    const named = (/** @type {number} */ place) => DIRECTIONS[place];
    Object.assign(this, rest, { direction: named(direction), safeMoves: safeMoves.map(named), score: length - 2 });
  }

  get body() {
    return cellsOf(host.gameBody(this.#number));
  }

  /** @param {Cell} cell */
  isFree({ x, y }) {
    return host.canEnter(this.#number, x, y);
  }

  /** With no direction and no agent, it goes straight on. @param {string} [direction] */
  step(direction) {
    if (/** @type {Loose} */ (this).isOver) return;
    const turn = direction ?? this.#agent?.(this);
    host.stepGame(this.#number, turn === undefined ? undefined : placeAmong(turn, DIRECTIONS, "a direction"));
    this.#look();
  }

  /** Games that have been restarted equally often have the same luck with their apples. */
  restart() {
    host.restartGame(this.#number, ++this.#seed);
    this.#look();
  }
}

export const walkers = { Grid, ChanceLaw, Snake, Game };
