// Shows what the playhead asks for, in the organs, the caption and the chart together.

import { DishCaption } from "./caption.js";
import { GrowingChart } from "./growing_chart.js";
import { Organ } from "./organ.js";
import { DishPalette } from "./palette.js";
import { countsWith } from "./reel.js";

const CAPTION_STAYS_MS = 450; // At speed: long enough to glimpse, and too slow to flash.
const COUNTS_STAY_MS = 150;
const MOST_SHAPES = 1200;

export class DishStage {
  #told = 0;
  #counted = 0;

  // `hooks` has `decided(frame)` and `ended()`.
  constructor(root, words, hooks) {
    this.root = root;
    this.hooks = hooks;
    const canvases = [...root.querySelectorAll(".dish-organ canvas")];
    this.organs = canvases.map((canvas) => new Organ(canvas, MOST_SHAPES / canvases.length));
    this.chart = new GrowingChart(root.querySelector(".dish-chart canvas"), words);
    this.caption = new DishCaption(root, words);
    this.fit();
  }

  // After a change of size or theme.
  fit() {
    this.palette = new DishPalette(this.root);
    // Each organ keeps pictures of cells at its own size.
    for (const organ of this.organs) organ.fit(new DishPalette(this.root));
    this.chart.fit(this.palette);
  }

  load(reel, at, { sameRun }) {
    this.reel = reel;
    this.chart.load(reel, { stretch: sameRun });
    this.caption.load(reel, this.palette);
    this.jump(at);
  }

  jump(at) {
    const frame = this.reel.frames[at];
    this.#each(frame, (organ, { counts }) => {
      if (at) organ.show(counts);
      else organ.scatter(frame.dishes[0].counts, counts);
    });
    this.#count(frame.dishes);
    if (at && at < this.reel.last) this.caption.tell(frame, "decided");
    else this.caption.hush();
  }

  introduce(at) {
    const frame = this.reel.frames[at];
    const before = frame.dishes.map(({ counts, result }) => {
      return { counts: countsWith(counts, result, -1) };
    });
    this.#each(frame, (organ, dish, index) => {
      organ.show(before[index].counts);
      if (dish.met) organ.introduce(dish);
    });
    this.#count(before);
    this.caption.tell(frame, "meeting");
  }

  approach(near) {
    for (const organ of this.organs) organ.approach(near);
  }

  roll(at, seconds) {
    this.caption.tell(this.reel.frames[at], "rolling", seconds);
  }

  conclude(at) {
    const frame = this.reel.frames[at];
    this.#each(frame, (organ, dish) => organ.conclude(dish));
    this.#count(frame.dishes);
    this.caption.tell(frame, "decided");
    this.hooks.decided(frame);
  }

  race(from, to) {
    const [frame, now] = [this.reel.frames[to], performance.now()];
    this.#each(frame, (organ, { counts }) => organ.show(counts, { sparks: true }));
    if (now - this.#counted > COUNTS_STAY_MS) this.#count(frame.dishes);
    if (now - this.#told < CAPTION_STAYS_MS) return;
    this.#told = now;
    const passed = this.reel.frames.slice(from + 1, to + 1);
    this.caption.tell(passed.find(({ eventful }) => eventful) ?? frame, "decided");
  }

  end() {
    this.jump(this.reel.last);
    this.hooks.ended();
  }

  live(seconds, speed) {
    for (const organ of this.organs) organ.live(seconds, speed);
    this.chart.live(seconds);
  }

  freeze() {
    for (const part of [...this.organs, this.chart]) part.freeze();
  }

  drawCells() {
    for (const organ of this.organs) organ.draw();
  }

  #each(frame, show) {
    frame.dishes.forEach((dish, index) => show(this.organs[index], dish, index));
  }

  #count(dishes) {
    this.#counted = performance.now();
    this.caption.count(dishes, Math.max(...this.organs.map(({ crowd }) => crowd.scale)));
  }
}
