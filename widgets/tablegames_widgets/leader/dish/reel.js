// A film as Python packed it (packing.py). Frame 0 is the start, and each other frame a meeting.

const REEL_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

export class Reel {
  constructor(json) {
    const { run, ends, starts, extra, results, meetings } = JSON.parse(json);
    // `ends` holds the turn's length with no card, with one, and so on.
    Object.assign(this, { run, ends, extra, total: ends.at(-1) });
    this.results = results.map(([key, first, second, colour, change, from, to, chance]) => {
      return { key, first, second, colour, change, from, to, chance };
    });
    this.frames = [{ number: 0, skipped: 0, dishes: starts.map((counts) => ({ counts })) }];
    const numbers = reelNumbers(meetings).reverse();
    while (numbers.length) this.frames.push(this.#nextFrame(() => numbers.pop()));
    this.last = this.frames.length - 1;
  }

  // The last frame at or before that meeting.
  frameAt(number) {
    const beyond = this.frames.findIndex((frame) => frame.number > number);
    return beyond < 0 ? this.last : beyond - 1;
  }

  // The results that a meeting's roll was tried against.
  tried({ first, second }) {
    const [low, high] = [Math.min(first, second), Math.max(first, second)];
    return this.results.filter((result) => result.first === low && result.second === high);
  }

  #nextFrame(take) {
    const before = this.frames.at(-1);
    const [skipped, roll] = [take(), take() / 10];
    const dishes = before.dishes.map((dish) => {
      const [first, second, result] = [take() - 1, take() - 1, this.results[take() - 1]];
      const counts = skipped
        ? dish.counts.map((count) => count + reelSigned(take()))
        : countsWith(dish.counts, result, 1);
      return { first, second, result, counts, met: first >= 0 };
    });
    const eventful = dishes.some(({ result }) => result);
    return { number: before.number + skipped + 1, skipped, roll, dishes, eventful };
  }
}

// The counts with a result done (1) or undone (-1).
export function countsWith(counts, result, way) {
  const change = (colour) => (colour === result?.colour ? way * result.change : 0);
  return counts.map((count, colour) => count + change(colour));
}

function reelNumbers(text) {
  const numbers = [];
  let [number, place] = [0, 1];
  for (const letter of text) {
    const digit = REEL_DIGITS.indexOf(letter);
    number += (digit % 32) * place;
    place *= 32;
    if (digit >= 32) continue;
    numbers.push(number);
    [number, place] = [0, 1];
  }
  return numbers;
}

function reelSigned(number) {
  return number % 2 ? (1 - number) / 2 : number / 2;
}
