// Copies small cells into a canvas's pixels. For a crowd, that is far quicker than `drawImage`.

export class Stamper {
  #sprites = null;
  #image = null;
  #stamps = [];

  draw(pen, sprites, cells) {
    const { width, height } = pen.canvas;
    if (sprites !== this.#sprites || width !== this.#image.width || height !== this.#image.height) {
      this.#sprites = sprites;
      this.#image = pen.createImageData(width, height);
      this.#stamps = sprites.map((sprite) => stampOf(sprite, width));
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const size = sprites[0].width;
    const corner = (place) =>
      Math.max(0, Math.min(width - size, Math.round(((1 + place) * width - size) / 2)));
    for (const { colour, x, y } of cells) {
      const { offsets, paints } = this.#stamps[colour];
      const origin = corner(y) * width + corner(x);
      for (let dot = 0; dot < offsets.length; dot++) {
        // The top byte is opacity, so a faint edge never bites into a neighbour.
        const at = origin + offsets[dot];
        if (paints[dot] >>> 24 >= pixels[at] >>> 24) pixels[at] = paints[dot];
      }
    }
    pen.putImageData(this.#image, 0, 0);
  }
}

// A sprite's painted pixels, and how far each lies from its corner in a picture so wide.
function stampOf(sprite, width) {
  const size = sprite.width;
  const all = new Uint32Array(sprite.getContext("2d").getImageData(0, 0, size, size).data.buffer);
  const painted = [...all.keys()].filter((index) => all[index]);
  return {
    offsets: Int32Array.from(painted, (index) => Math.floor(index / size) * width + (index % size)),
    paints: Uint32Array.from(painted, (index) => all[index]),
  };
}
