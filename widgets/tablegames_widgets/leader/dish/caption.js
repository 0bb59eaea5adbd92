// All that a dish says: its counts, its caption, and the rules that it lights up on the page.

const WITH_COMMAS = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

// The sentences of insides.html, with their {names} filled in.
export class DishWords {
  constructor(root) {
    const sentences = [...root.querySelectorAll("[data-say]")];
    this.sentences = new Map(sentences.map((each) => [each.dataset.say, each.textContent]));
  }

  parts(name, values = {}) {
    const pieces = this.sentences.get(name).split(/\{(\w+)\}/);
    const written = (value) => (typeof value === "number" ? WITH_COMMAS.format(value) : value);
    return pieces.map((piece, index) => (index % 2 ? written(values[piece]) : piece));
  }

  text(name, values) {
    return this.parts(name, values).join("");
  }
}

export class DishCaption {
  #lit = new Map();

  constructor(root, words) {
    this.root = root;
    this.words = words;
    this.blocks = [...root.querySelectorAll(".dish-meeting")];
    this.tallies = [...root.querySelectorAll(".dish-tally")].map((tally) => ({
      sides: [...tally.querySelectorAll("dt b")],
      colours: [...tally.querySelectorAll("dd b")],
    }));
  }

  load(reel, palette) {
    Object.assign(this, { reel, palette });
    const label = this.root.querySelector(".twin-B span");
    label?.replaceChildren(...this.words.parts("extra", { colour: this.#named(reel.extra) }));
  }

  count(dishes, scale) {
    dishes.forEach(({ counts }, dish) => {
      const { sides, colours } = this.tallies[dish];
      this.palette.totals(counts).forEach((cells, side) => rewrite(sides[side], cells));
      counts.forEach((cells, colour) => rewrite(colours[colour], cells));
    });
    const note = scale > 1 ? this.words.text("scale", { scale }) : "";
    rewrite(this.root.querySelector(".dish-honesty span"), note);
  }

  // A meeting is told in three parts: "meeting", "rolling" and "decided".
  tell(frame, part, rollSeconds = 0) {
    this.root.dataset.part = part;
    this.#lit.clear();
    frame.dishes.forEach((dish, index) => {
      const tried = this.reel.tried(dish);
      const fired = part === "decided" ? dish.result : undefined;
      for (const { key } of tried) if (!this.#lit.has(key)) this.#lit.set(key, "tried");
      if (fired) this.#lit.set(fired.key, "fired");
      const find = (name) => this.blocks[index].querySelector(`.dish-${name}`);
      find("who").replaceChildren(...this.#who(dish, index));
      find("rules").replaceChildren(...this.#rules(tried, fired, part));
      const result = part === "decided" ? this.#result(dish, frame, tried) : [];
      find("result").replaceChildren(...result);
      const [bar, needle] = find("roll").children;
      bar.replaceChildren(...tried.map((result) => this.#band(result, fired)));
      needle.style.transitionDuration = `${rollSeconds}s`;
      needle.style.left = `${part === "meeting" ? 100 : frame.roll}%`;
      needle.firstChild.textContent = part === "decided" ? frame.roll.toFixed(1) : "?";
    });
    this.#light();
  }

  hush() {
    delete this.root.dataset.part;
    this.#lit.clear();
    this.#light();
  }

  // A redraw puts the lights out. This undoes nothing, or two dishes would quarrel for ever.
  relight() {
    for (const rule of this.#sentences()) {
      const lit = this.#lit.get(rule.dataset.rule);
      if (lit && !rule.dataset.lit) rule.dataset.lit = lit;
    }
  }

  #light() {
    for (const rule of this.#sentences()) delete rule.dataset.lit;
    this.relight();
  }

  #sentences() {
    return this.root.closest(".tg")?.querySelectorAll("[data-rule]") ?? [];
  }

  // For a screen reader: only when asked for a step, and when the dish comes to rest.
  announce(lead, { dishes }, { meeting = false } = {}) {
    const told = [...this.root.querySelectorAll(".dish-who, .dish-result")];
    const tallies = dishes.map(({ counts }, dish) => {
      const [virus, antibodies] = this.palette.totals(counts);
      return this.words.text("tally", { dish: this.#twin(dish), virus, antibodies });
    });
    const sentences = [lead, ...(meeting ? told.map((each) => each.textContent) : []), ...tallies];
    this.root.querySelector("[aria-live]").textContent = sentences.join(" ");
  }

  #twin(dish) {
    return this.blocks.length > 1 ? `${"AB"[dish]}: ` : "";
  }

  #shape(colour) {
    return dishPart("i", `cell cell-${this.palette.colours[colour].name}`);
  }

  #named(colour) {
    return dishPart("span", "cell-name", this.#shape(colour), this.palette.colours[colour].name);
  }

  #who({ met, first, second }, index) {
    const dish = this.#twin(index);
    if (!met) return this.words.parts("alone", { dish });
    const pair = { first: this.#named(first), second: this.#named(second) };
    return this.words.parts("meets", { dish, ...pair });
  }

  #rules(tried, fired, part) {
    const chips = tried.map((result) => {
      const values = { chance: result.chance, colour: this.#named(result.colour) };
      const words = this.words.parts(result.change < 0 ? "rule-bursts" : "rule-born", values);
      return dishPart("span", result === fired ? "fired" : "", ...words);
    });
    if (!tried.length || tried.at(-1).to >= 100) return chips;
    const missed = part === "decided" && !fired;
    const nothing = this.words.text("rule-nothing", { chance: 100 - tried.at(-1).to });
    return [...chips, dishPart("span", missed ? "missed" : "", nothing)];
  }

  #band(result, fired) {
    const { name } = this.palette.colours[result.colour];
    const band = dishPart("i", `cell-${name} ${result === fired ? "fired" : ""}`);
    band.style.width = `${result.to - result.from}%`;
    return band;
  }

  #result({ met, result }, frame, tried) {
    const roll = frame.roll.toFixed(1);
    if (!met) return [];
    if (!tried.length) return this.words.parts("no-rule");
    if (!result) return this.words.parts("missed", { roll });
    const colour = this.#named(result.colour);
    return this.words.parts(result.change < 0 ? "bursts" : "born", { roll, colour });
  }
}

function dishPart(tag, className, ...children) {
  const part = Object.assign(document.createElement(tag), { className });
  part.append(...children);
  return part;
}

// Untouched text costs the browser no layout.
export function rewrite(element, value) {
  const text = typeof value === "number" ? WITH_COMMAS.format(value) : value;
  if (element.textContent !== text) element.textContent = text;
}
