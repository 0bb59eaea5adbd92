// One organ on its canvas: the crowd, the pair in the spotlight, and bursts and births.

import { Crowd } from "./crowd.js";
import { fitCanvas } from "./palette.js";
import { Stamper } from "./stamper.js";

const SPOTLIT_RADIUS = 0.15; // A pair is this large however crowded the dish, for the back row.
const MOST_SPARKS = 12;
const MOST_GLIDING = 300; // More cells than this are stamped, on whole pixels.

export class Organ {
  #stamper = new Stamper();
  #sparks = [];
  #spotlight = null;
  #marked = null;

  constructor(canvas, mostShapes) {
    this.crowd = new Crowd(mostShapes);
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
  }

  fit(palette) {
    this.palette = palette;
    fitCanvas(this.canvas);
  }

  // Begin afresh. A twin is its sibling's picture, with a ring round the `extra` cell.
  scatter(counts, ownCounts = counts) {
    this.crowd.scatter(counts);
    [this.#marked] = this.crowd.match(ownCounts).born;
    this.crowd.freeze();
    this.#sparks = [];
    this.#spotlight = null;
  }

  show(counts, { sparks = false } = {}) {
    const scale = this.crowd.scale;
    const { born, gone } = this.crowd.match(counts);
    this.#spotlight = this.#marked = null;
    if (!sparks || scale !== this.crowd.scale) return;
    for (const cell of gone.slice(0, 3)) this.#spark(cell, -1, this.crowd.radius, 0.45);
    for (const cell of born.slice(0, 3)) this.#spark(cell, 1, this.crowd.radius, 0.45);
  }

  // Two cells set off to meet, at a spot that leaves room for the spotlight.
  introduce({ first, second }) {
    const pair = this.crowd.pick(first, second);
    const [x, y] = [(pair[0].x + pair[1].x) / 2, (pair[0].y + pair[1].y) / 2];
    const inward = Math.min(1, 0.55 / Math.hypot(x, y));
    const from = pair.map((cell) => ({ ...cell }));
    const way = pair[0].x < pair[1].x ? 1 : -1;
    this.#spotlight = { x: x * inward, y: y * inward, pair, from, way, cast: pair, near: 0 };
    this.approach(0);
  }

  // How near they are, from 0 to 1.
  approach(near) {
    const light = this.#spotlight;
    if (!light) return;
    light.near = near * near * (3 - 2 * near);
    light.pair.forEach((cell, index) => {
      const [from, x] = [light.from[index], light.x + (2 * index - 1) * light.way * SPOTLIT_RADIUS];
      cell.x = from.x + (x - from.x) * light.near;
      cell.y = from.y + (light.y - from.y) * light.near;
    });
  }

  conclude({ counts, result }) {
    const light = this.#spotlight;
    if (!light) return this.show(counts);
    this.approach(1);
    const { born } = this.crowd.match(counts, light.pair);
    if (result?.change < 0) {
      const kin = light.pair.filter(({ colour }) => colour === result.colour);
      light.burst = kin.find((cell) => !this.crowd.cells.includes(cell)) ?? kin[0];
      light.cast = light.pair.filter((cell) => cell !== light.burst);
      this.#spark(light.burst, -1, SPOTLIT_RADIUS, 0.7);
    } else if (result) {
      light.baby = born.find(({ colour }) => colour === result.colour) ?? { ...result, grown: 1 };
      light.cast = [...light.pair, light.baby];
      this.#hold(light);
      this.#spark(light.baby, 1, SPOTLIT_RADIUS, 0.7);
    }
  }

  live(seconds, speed) {
    this.crowd.live(seconds, speed);
    if (this.#spotlight?.near === 1) this.#hold(this.#spotlight);
    for (const spark of this.#sparks) spark.age += seconds / spark.lasts;
    this.#sparks = this.#sparks.filter(({ age }) => age < 1);
  }

  freeze() {
    this.crowd.freeze();
    this.#sparks = [];
  }

  draw() {
    const { pen, canvas, crowd } = this;
    const half = canvas.width / 2;
    if (!half) return;
    const light = this.#spotlight;
    const sprites = this.palette.sprites(crowd.radius * half);
    const cells = light ? crowd.cells.filter((cell) => !light.cast.includes(cell)) : crowd.cells;
    if (cells.length > MOST_GLIDING) this.#stamper.draw(pen, sprites, cells);
    else this.#drawGliding(sprites, cells, half);
    if (light) this.#dim();
    pen.save();
    pen.translate(half, half);
    if (this.#marked) this.#drawMark(half);
    if (light) this.#drawSpotlight(light, half);
    for (const spark of this.#sparks) this.#drawSpark(spark, half);
    pen.restore();
  }

  #drawGliding(sprites, cells, half) {
    this.pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    for (const { colour, x, y, grown } of cells) {
      const size = sprites[colour].width * grown;
      const [left, top] = [half + x * half - size / 2, half + y * half - size / 2];
      this.pen.drawImage(sprites[colour], left, top, size, size);
    }
  }

  #dim() {
    const { pen, canvas } = this;
    [pen.globalCompositeOperation, pen.fillStyle] = ["destination-out", "rgb(0 0 0 / 45%)"];
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.globalCompositeOperation = "source-over";
  }

  // The crowd must not shove those in the spotlight about.
  #hold(light) {
    this.approach(1);
    if (light.baby) Object.assign(light.baby, { x: light.x, y: light.y + 1.6 * SPOTLIT_RADIUS });
  }

  #spark({ x, y, colour }, change, radius, lasts) {
    if (this.#sparks.length >= MOST_SPARKS) return;
    this.#sparks.push({ x, y, colour, change, radius, lasts, age: 0 });
  }

  #circle(x, y, radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  #fillLens(rim, width) {
    const { pen } = this;
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [this.palette.spotlight, rim, width];
    pen.fill();
    pen.stroke();
  }

  #drawMark(half) {
    const { pen, palette } = this;
    const inward = Math.min(1, 0.8 / Math.hypot(this.#marked.x, this.#marked.y));
    const [x, y] = [this.#marked.x * inward * half, this.#marked.y * inward * half];
    this.#circle(x, y, 0.18 * half);
    this.#fillLens(palette.twins[1], half / 30);
    palette.paintCell(pen, this.#marked.colour, x, y, 0.13 * half);
  }

  #drawSpotlight(light, half) {
    const { pen, palette, crowd } = this;
    pen.globalAlpha = light.near;
    this.#circle(light.x * half, light.y * half, 0.43 * half);
    this.#fillLens(palette.accent, half / 60);
    pen.globalAlpha = 1;
    const radius = half * (crowd.radius + (SPOTLIT_RADIUS - crowd.radius) * light.near);
    if (light.burst) this.#drawRemains(light.burst, half);
    for (const { colour, x, y, grown } of light.cast) {
      palette.paintCell(pen, colour, x * half, y * half, radius * Math.max(grown, 0.05));
    }
  }

  // What a burst leaves, so that a still picture tells the story too.
  #drawRemains({ x, y, colour }, half) {
    const { pen } = this;
    pen.strokeStyle = this.palette.colours[colour].wash;
    [pen.lineWidth, pen.lineCap] = [half / 45, "round"];
    pen.beginPath();
    for (let ray = 0; ray < 10; ray++) {
      const angle = (ray * Math.PI) / 5;
      const [dx, dy] = [Math.cos(angle) * SPOTLIT_RADIUS, Math.sin(angle) * SPOTLIT_RADIUS];
      const reach = ray % 2 ? 0.7 : 0.9;
      pen.moveTo((x + 0.4 * dx) * half, (y + 0.4 * dy) * half);
      pen.lineTo((x + reach * dx) * half, (y + reach * dy) * half);
    }
    pen.stroke();
  }

  // A burst throws out drops, and a birth sends out a ripple.
  #drawSpark({ x, y, colour, change, radius, age }, half) {
    const { pen } = this;
    const reach = radius * (0.6 + 1.5 * Math.sqrt(age));
    pen.globalAlpha = 1 - age * age;
    pen.fillStyle = pen.strokeStyle = this.palette.colours[colour].wash;
    if (change > 0) {
      pen.lineWidth = radius * half * 0.25 * (1 - age);
      this.#circle(x * half, y * half, reach * half);
      return pen.stroke();
    }
    for (let drop = 0; drop < 7; drop++) {
      const [angle, far] = [drop * 0.9 + x * 50, reach * (drop % 2 ? 0.75 : 1)];
      const size = radius * half * 0.28 * (1 - age * 0.7);
      this.#circle((x + far * Math.cos(angle)) * half, (y + far * Math.sin(angle)) * half, size);
      pen.fill();
    }
  }
}
