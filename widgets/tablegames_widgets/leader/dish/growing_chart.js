// The run's lines, drawn as far as the dish has got. Each card's meetings have a band of its own.

import { roundUp } from "./crowd.js";
import { fitCanvas } from "./palette.js";

const BRIEFLY = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class GrowingChart {
  #span = 0; // The meetings across it, which catch up with the turn's when a card is added.
  #drawn = "";

  constructor(canvas, words) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.words = words;
  }

  fit(palette) {
    this.palette = palette;
    this.ratio = fitCanvas(this.canvas);
    this.#drawn = "";
  }

  load(reel, { stretch }) {
    this.reel = reel;
    this.twins = reel.frames[0].dishes.length > 1;
    this.totals = reel.frames.map(({ dishes }) => dishes.map((d) => this.palette.totals(d.counts)));
    if (!stretch) this.#span = reel.total;
    this.#drawn = "";
  }

  live(seconds) {
    const behind = this.reel.total / this.#span;
    if (Math.abs(behind - 1) < 0.005) this.freeze();
    else this.#span *= behind ** (1 - Math.exp(-7 * seconds));
  }

  freeze() {
    this.#span = this.reel.total;
  }

  draw(upTo) {
    const { pen, canvas, ratio } = this;
    const picture = `${upTo} ${this.#span}`;
    if (picture === this.#drawn || !canvas.width) return;
    this.#drawn = picture;
    const em = (this.em = this.palette.em * 0.75);
    const [width, height] = [canvas.width / ratio, canvas.height / ratio];
    // dish.css gives the scrubber these margins too, to keep its thumb under the lines' ends.
    const [left, right] = [3.4 * em, width - 1.6 * em];
    this.box = { left, right, top: 0.7 * em, bottom: height - 2.7 * em };
    const soFar = this.totals.slice(0, upTo + 1);
    const most = soFar.reduce((most, [sides]) => Math.max(most, ...sides), 10);
    this.most = this.twins ? 100 : roundUp(most, [1, 1.6, 2, 3, 4, 6, 8, 10]);
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.lineJoin = pen.lineCap = "round";
    pen.textBaseline = "middle";
    pen.font = `${em}px ${this.palette.typeface}`;
    this.#drawCards();
    this.#drawScale();
    if (this.twins) this.#drawTwins(soFar);
    else this.#drawCells(soFar);
  }

  #x(number) {
    return this.box.left + (this.box.right - this.box.left) * Math.min(1, number / this.#span);
  }

  #y(value) {
    return this.box.bottom - ((this.box.bottom - this.box.top) * value) / this.most;
  }

  #write(text, x, y, align, paint = this.palette.soft) {
    [this.pen.textAlign, this.pen.fillStyle] = [align, paint];
    this.pen.fillText(text, x, y);
  }

  #drawCards() {
    const { pen, box, em, palette } = this;
    this.#write(this.words.text("across"), 0, box.bottom + 2.1 * em, "left");
    this.reel.ends.forEach((end, cards, ends) => {
      const [left, right] = [this.#x(ends[cards - 1] ?? 0), this.#x(end)];
      pen.fillStyle = cards ? palette.accent : palette.soft;
      pen.globalAlpha = cards % 2 ? 0.1 : 0.04;
      pen.fillRect(left, box.top, right - left, box.bottom - box.top);
      pen.globalAlpha = 0.25;
      pen.fillRect(left, box.bottom + 0.15 * em, Math.max(right - left - 2, 0.5), 1.25 * em);
      pen.globalAlpha = 1;
      const fits = (text) => pen.measureText(text).width + 0.4 * em < right - left;
      const labels = cards ? ["cards", "times"] : ["cards-0"];
      const times = Number((end / ends[cards - 1]).toFixed(2));
      const label = labels.map((name) => this.words.text(name, { cards, times })).find(fits) ?? "";
      this.#write(label, (left + right) / 2, box.bottom + 0.8 * em, "center", palette.ink);
      const count = end < 10_000 ? end.toLocaleString("en") : BRIEFLY.format(end);
      const roomy = fits(count) && right > box.left + 3 * em;
      if (roomy) this.#write(count, right, box.bottom + 2.1 * em, "center");
    });
  }

  #drawScale() {
    const { pen, box, em } = this;
    for (const value of [0, this.most / 2, this.most]) {
      pen.fillStyle = this.twins && value === 50 ? this.palette.soft : this.palette.line;
      pen.fillRect(box.left, Math.round(this.#y(value)) - 0.5, box.right - box.left, 1);
      const label = BRIEFLY.format(value) + (this.twins ? "%" : "");
      this.#write(label, box.left - 0.5 * em, this.#y(value), "right");
    }
  }

  // At most one point to every two pixels across.
  #points(values) {
    const points = [];
    values.forEach((value, frame) => {
      const x = this.#x(this.reel.frames[frame].number);
      const crowded = frame > 0 && frame < values.length - 1 && x - points.at(-1)[0] < 2;
      if (!crowded) points.push([x, this.#y(value)]);
    });
    return points;
  }

  #trace(points) {
    this.pen.beginPath();
    for (const [x, y] of points) this.pen.lineTo(x, y);
  }

  #stroke(points, paint, width) {
    this.#trace(points);
    [this.pen.strokeStyle, this.pen.lineWidth] = [paint, width * this.em];
    this.pen.stroke();
  }

  #drawCells(soFar) {
    const { palette, reel, em } = this;
    palette.colours.forEach(({ wash }, colour) => {
      const counts = soFar.map((_, frame) => reel.frames[frame].dishes[0].counts[colour]);
      if (!counts.some(Boolean)) return;
      const points = this.#points(counts);
      this.#stroke(points, wash, 0.1);
      palette.paintShape(this.pen, colour, ...points.at(-1), 0.42 * em);
    });
    const lines = palette.sides.map((_, side) => this.#points(soFar.map(([sides]) => sides[side])));
    lines.forEach((points, side) => this.#stroke(points, palette.sides[side].paint, 0.26));
    const names = palette.sides.map(({ name, paint }) => [this.words.text(name), paint]);
    this.#name(lines, names);
  }

  #drawTwins(soFar) {
    const { pen, palette, box, em } = this;
    const [left, [virus, antibodies]] = [box.left + 0.4 * em, palette.sides];
    this.#write(this.words.text("above"), left, box.top + 0.7 * em, "left", virus.paint);
    this.#write(this.words.text("beneath"), left, box.bottom - 0.7 * em, "left", antibodies.paint);
    const share = ([ours, theirs]) => (ours + theirs ? (100 * ours) / (ours + theirs) : 50);
    const lines = [0, 1].map((twin) => this.#points(soFar.map((twins) => share(twins[twin]))));
    this.#trace([...lines[0], ...[...lines[1]].reverse()]);
    [pen.fillStyle, pen.globalAlpha] = [palette.twins[1], 0.18];
    pen.fill();
    pen.globalAlpha = 1;
    this.#stroke(lines[0], palette.twins[0], 0.3);
    this.#stroke(lines[1], palette.twins[1], 0.15);
    this.#name(lines, palette.twins.map((paint, twin) => ["AB"[twin], paint]));
  }

  // Each of two lines is named at its end: the higher above, and the lower beneath.
  #name(lines, names) {
    const { pen, box, em } = this;
    const ends = lines.map((points) => points.at(-1));
    const higher = ends[0][1] <= ends[1][1] ? 0 : 1;
    const top = Math.min(Math.max(ends[higher][1] - 0.8 * em, 0.6 * em), box.bottom - 1.7 * em);
    const clear = Math.max(ends[1 - higher][1] + 0.8 * em, top + 1.1 * em);
    const under = Math.min(clear, box.bottom - 0.6 * em);
    pen.font = `bold ${pen.font}`;
    names.forEach(([name, paint], line) => {
      const [[x, y], width] = [ends[line], pen.measureText(name).width];
      pen.beginPath();
      pen.arc(x, y, 0.28 * em, 0, 2 * Math.PI);
      pen.fillStyle = paint;
      pen.fill();
      const fits = x + 0.7 * em + width < box.right + 1.6 * em;
      const place = [fits ? x + 0.7 * em : x - 0.7 * em - width, line === higher ? top : under];
      [pen.textAlign, pen.strokeStyle, pen.lineWidth] = ["left", this.palette.card, 0.3 * em];
      pen.strokeText(name, ...place);
      pen.fillText(name, ...place);
    });
  }
}
