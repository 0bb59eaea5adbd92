// The colours and shapes that the page has given a dish, and how one cell is painted.

const SHARPEST_CANVAS = 2; // Pixels to a CSS pixel. More would only cost time.

export class DishPalette {
  #sprites = [];
  #spriteRadius = 0;

  constructor(root) {
    const style = getComputedStyle(root);
    const read = (name) => style.getPropertyValue(name).trim();
    const tally = root.querySelector(".dish-tally");
    this.sides = [...tally.querySelectorAll("[data-side]")].map(({ dataset: { side } }) => {
      return { name: side, paint: read(`--cell-${side}`) };
    });
    this.colours = [...tally.querySelectorAll("[data-colour]")].map((entry) => ({
      name: entry.dataset.colour,
      paint: read(`--cell-${entry.dataset.colour}`),
      wash: read(`--cell-${entry.dataset.colour}-wash`) || read(`--cell-${entry.dataset.colour}`),
      outline: new Path2D(`M0 0${entry.dataset.outline}`),
      side: this.sides.find(({ name }) => name === entry.closest("[data-side]").dataset.side),
    }));
    for (const name of ["ink", "soft", "line", "card", "accent"]) this[name] = read(`--tg-${name}`);
    this.edge = read("--cell-edge");
    this.spotlight = read("--dish-spotlight");
    this.twins = [read("--twin-a"), read("--twin-b")];
    this.em = parseFloat(style.fontSize);
    this.typeface = style.fontFamily;
  }

  // Each side's cells, in the order of `sides`.
  totals(counts) {
    const of = (side) => counts.filter((_, colour) => this.colours[colour].side === side);
    return this.sides.map((side) => of(side).reduce((sum, count) => sum + count));
  }

  paintShape(pen, colour, x, y, radius) {
    const { paint, outline } = this.colours[colour];
    pen.save();
    pen.translate(x, y);
    pen.scale(radius / 50, radius / 50);
    pen.lineJoin = "round";
    pen.lineWidth = Math.min(22, 8 + 70 / radius);
    pen.strokeStyle = this.edge;
    pen.stroke(outline);
    pen.fillStyle = paint;
    pen.fill(outline);
    pen.restore();
  }

  // A shape inside a membrane of its side's colour. A small cell has room for the shape alone.
  paintCell(pen, colour, x, y, radius) {
    if (radius < 7) return this.paintShape(pen, colour, x, y, radius * 0.86);
    pen.save();
    pen.beginPath();
    pen.arc(x, y, radius * 0.96, 0, 2 * Math.PI);
    pen.fillStyle = pen.strokeStyle = this.colours[colour].side.paint;
    pen.lineWidth = radius * 0.07;
    pen.globalAlpha = 0.2;
    pen.fill();
    pen.globalAlpha = 0.6;
    pen.stroke();
    pen.restore();
    this.paintShape(pen, colour, x, y, radius * 0.7);
  }

  // A picture of each colour's cell: copying one is far quicker than painting it.
  sprites(radius) {
    const wanted = Math.ceil(radius);
    if (wanted === this.#spriteRadius) return this.#sprites;
    this.#spriteRadius = wanted;
    this.#sprites = this.colours.map((_, colour) => {
      const sprite = document.createElement("canvas");
      sprite.width = sprite.height = 2 * wanted + 2;
      this.paintCell(sprite.getContext("2d"), colour, wanted + 1, wanted + 1, wanted);
      return sprite;
    });
    return this.#sprites;
  }
}

// Give a canvas as many pixels as its box has. Returns how many that is to a CSS pixel.
export function fitCanvas(canvas) {
  const ratio = Math.min(devicePixelRatio, SHARPEST_CANVAS);
  canvas.width = Math.round(canvas.clientWidth * ratio);
  canvas.height = Math.round(canvas.clientHeight * ratio);
  return ratio;
}
