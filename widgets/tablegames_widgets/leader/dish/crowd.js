// Where the cells are, in a dish of radius 1. It is only a picture, and decides nothing.

const LARGEST_CELL = 0.12;
const ELBOW_ROOM = 2.2; // Between neighbours' centres, in radii.
const CROWD_GRID = 64;
const SUNFLOWER_TURN = Math.PI * (3 - Math.sqrt(5));

export class Crowd {
  cells = [];
  scale = 1; // How many cells one shape stands for.
  radius = LARGEST_CELL;
  #luck = 1;
  #heads = new Int16Array(CROWD_GRID ** 2);

  constructor(mostShapes) {
    this.mostShapes = mostShapes;
  }

  // Twins begin with the same picture, since they draw the same numbers.
  scatter(counts) {
    this.#luck = 1;
    const colours = this.#shapes(counts).flatMap((count, colour) => Array(count).fill(colour));
    const dealt = colours.map((colour) => [this.random(), colour]).sort(([a], [b]) => a - b);
    this.radius = this.#radiusFor(dealt.length);
    this.cells = dealt.map(([, colour], place) => {
      const far = (1 - this.radius) * Math.sqrt((place + 0.5) / dealt.length);
      const [x, y] = [Math.cos, Math.sin].map((part) => far * part(place * SUNFLOWER_TURN));
      return this.#cell(colour, x + this.#nudge(), y + this.#nudge(), 1);
    });
    this.#settle();
  }

  // Add and remove cells to suit the counts, and return those. A `pair` that has just met is the
  // first to go, and the newborn appear beside it.
  match(counts, pair = []) {
    const wanted = this.#shapes(counts);
    for (const { colour } of this.cells) wanted[colour]--;
    const [born, gone] = [[], new Set()];
    wanted.forEach((more, colour) => {
      for (; more > 0; more--) born.push(this.#cell(colour, ...this.#cradle(pair), 0));
      const kin = more < 0 ? this.cells.filter((cell) => cell.colour === colour) : [];
      for (; more < 0; more++) {
        const met = kin.findIndex((cell) => pair.includes(cell));
        gone.add(...kin.splice(met < 0 ? Math.floor(this.random() * kin.length) : met, 1));
      }
    });
    if (gone.size) this.cells = this.cells.filter((cell) => !gone.has(cell));
    this.cells.push(...born);
    if (born.length > 20) this.#settle(); // So many would land on top of each other.
    return { born, gone: [...gone] };
  }

  // A cell of one colour, and a near one of the other. One shape may stand for both of them.
  pick(first, second) {
    const kin = this.cells.filter(({ colour }) => colour === first);
    const one = kin[Math.floor(this.random() * kin.length)];
    const far = (cell) => Math.abs(Math.hypot(cell.x - one.x, cell.y - one.y) - 0.5);
    const others = this.cells.filter((cell) => cell.colour === second && cell !== one);
    return [one, others.sort((a, b) => far(a) - far(b))[0] ?? { ...one, x: -one.x }];
  }

  // Let some seconds pass, in which the cells swim so many of their own radii a second.
  live(seconds, speed) {
    const stroke = speed * this.radius * seconds;
    const ease = 1 - Math.exp(-8 * seconds);
    this.radius += (this.#radiusFor(this.cells.length) - this.radius) * ease;
    for (const cell of this.cells) {
      cell.grown += (1 - cell.grown) * ease;
      cell.heading += (this.random() - 0.5) * 20 * seconds;
      cell.x += Math.cos(cell.heading) * stroke;
      cell.y += Math.sin(cell.heading) * stroke;
    }
    this.#jostle(Math.min(1, 30 * seconds));
  }

  // With motion reduced, cells take their size at once and otherwise stay where they are.
  freeze() {
    this.radius = this.#radiusFor(this.cells.length);
    for (const cell of this.cells) {
      cell.grown = 1;
      this.#keepInside(cell);
    }
  }

  random() {
    this.#luck = (this.#luck * 48271) % 2147483647;
    return this.#luck / 2147483647;
  }

  #shapes(counts) {
    const cells = counts.reduce((sum, count) => sum + count);
    this.scale = roundUp(Math.max(1, cells / this.mostShapes), [1, 2, 3, 5, 10]);
    return counts.map((count) => Math.ceil(count / this.scale));
  }

  #radiusFor(cells) {
    return Math.min(LARGEST_CELL, Math.sqrt(0.56 / cells));
  }

  #cell(colour, x, y, grown) {
    return { colour, x, y, grown, heading: this.random() * 2 * Math.PI, next: -1 };
  }

  #nudge() {
    return (this.random() - 0.5) * this.radius;
  }

  // Beside the parents, or else in the roomiest of a few places.
  #cradle([one, other]) {
    if (one) return [(one.x + other.x) / 2, (one.y + other.y) / 2 + 2 * this.radius];
    const neighbours = this.cells.length < 400 ? this.cells : [];
    const places = Array.from({ length: 4 }, () => {
      const [far, angle] = [Math.sqrt(this.random()) * 0.95, this.random() * 2 * Math.PI];
      const [x, y] = [far * Math.cos(angle), far * Math.sin(angle)];
      const nearest = (least, cell) => Math.min(least, (cell.x - x) ** 2 + (cell.y - y) ** 2);
      return [neighbours.reduce(nearest, 4), x, y];
    });
    return places.sort(([a], [b]) => b - a)[0].slice(1);
  }

  #settle() {
    this.radius = this.#radiusFor(this.cells.length);
    for (let pass = 0; pass < 4; pass++) this.#jostle(1);
  }

  // Neighbours push each other apart. A grid finds them: each square heads a list of its cells.
  #jostle(force) {
    const { cells } = this;
    const [heads, room] = [this.#heads.fill(-1), ELBOW_ROOM * this.radius];
    const square = (place) => 1 + Math.floor((place + 1) / Math.max(room, 2 / (CROWD_GRID - 3)));
    cells.forEach((cell, index) => {
      this.#keepInside(cell);
      const home = square(cell.y) * CROWD_GRID + square(cell.x);
      for (let row = home - CROWD_GRID; row <= home + CROWD_GRID; row += CROWD_GRID) {
        for (let near = row - 1; near <= row + 1; near++) {
          for (let at = heads[near]; at >= 0; at = cells[at].next) {
            pushApart(cell, cells[at], room, force);
          }
        }
      }
      cell.next = heads[home];
      heads[home] = index;
    });
  }

  #keepInside(cell) {
    const beyond = Math.sqrt(cell.x ** 2 + cell.y ** 2) / (1 - this.radius);
    if (beyond <= 1) return;
    cell.x /= beyond;
    cell.y /= beyond;
    cell.heading = Math.atan2(-cell.y, -cell.x);
  }
}

function pushApart(one, other, room, force) {
  const dx = one.x - other.x;
  const dy = one.y - other.y;
  const squared = dx * dx + dy * dy;
  if (squared >= room * room || squared === 0) return;
  const push = (room / Math.sqrt(squared) - 1) * 0.4 * force;
  one.x += dx * push;
  one.y += dy * push;
  other.x -= dx * push;
  other.y -= dy * push;
}

// To one of these steps times a power of ten.
export function roundUp(number, steps) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * steps.find((step) => step * power >= number);
}
