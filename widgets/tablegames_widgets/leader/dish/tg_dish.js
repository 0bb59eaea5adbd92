// <tg-dish film="…">: plays a run that Python decided. It draws only while something moves.

import { defineElement } from "../../web/static/page.js";
import { DishWords, rewrite } from "./caption.js";
import { Playhead } from "./playhead.js";
import { Reel } from "./reel.js";
import { DishStage } from "./stage.js";

const DISH_SETTLES_SECONDS = 1;
const STILL_PICTURE_SECONDS = 0.5; // Between pictures, when playing with motion reduced.
const SCRUBBING_KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

class DishElement extends HTMLElement {
  static observedAttributes = ["film"];

  ready = false;
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #inSight = true;
  #settling = 0;
  #stillFor = 0;
  #request = 0;
  #then = 0;
  #turn = 0;
  #watchers = [];

  connectedCallback() {
    if (!this.ready) this.#build();
    const refit = () => {
      this.stage.fit();
      this.#draw();
    };
    const [sizer, themer, relighter] = [
      new ResizeObserver(refit),
      new MutationObserver(refit),
      new MutationObserver(() => this.stage.caption.relight()),
    ];
    const looker = new IntersectionObserver((entries) => {
      this.#inSight = entries.at(-1).isIntersecting;
      this.#run();
    });
    for (const canvas of this.querySelectorAll("canvas")) sizer.observe(canvas);
    themer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    relighter.observe(this.closest(".tg"), { subtree: true, attributeFilter: ["data-lit"] });
    looker.observe(this);
    this.#watchers = [sizer, themer, relighter, looker];
  }

  disconnectedCallback() {
    for (const watcher of this.#watchers) watcher.disconnect();
    this.#inSight = false;
  }

  attributeChangedCallback() {
    // The page's other changes, such as to `ending`, come in the same task.
    if (this.ready) queueMicrotask(() => this.#load());
  }

  #build() {
    this.root = this.querySelector(".dish");
    this.words = new DishWords(this.root);
    this.stage = new DishStage(this.root, this.words, {
      decided: (frame) => this.#decided(frame),
      ended: () => this.#ended(),
    });
    this.playhead = new Playhead(this.stage);
    const find = (selector) => this.querySelector(selector);
    const buttons = [...this.querySelectorAll("[data-dish]")];
    this.buttons = Object.fromEntries(buttons.map((button) => [button.dataset.dish, button]));
    [this.speed, this.scrubber] = [find(".dish-speed input"), find(".dish-scrubber input")];
    this.#listen();
    this.#load();
    this.ready = true;
  }

  #listen() {
    const { playhead, scrubber, speed } = this;
    const on = (target, type, respond) =>
      target.addEventListener(type, (event) => {
        if (respond(event) !== false) this.#changed();
      });
    for (const move of ["step", "skip"]) {
      on(this.buttons[move], "click", () => {
        playhead[move]();
        if (this.#calm.matches || !this.#inSight) playhead.finish();
      });
    }
    on(this.buttons.play, "click", () => (playhead.playing ? this.#pause() : playhead.play()));
    on(this.buttons.restart, "click", () => playhead.restart());
    on(speed, "input", () => playhead.hold(speed.value / speed.max));
    on(scrubber, "input", () => this.#seek(playhead.reel.frameAt(Number(scrubber.value))));
    on(scrubber, "keydown", (event) => {
      if (!SCRUBBING_KEYS[event.key]) return false;
      event.preventDefault();
      return this.#seek(playhead.at + SCRUBBING_KEYS[event.key]);
    });
    // These sliders are no business of a form that the dish may stand in.
    for (const type of ["input", "change"]) {
      this.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  #load() {
    const reel = new Reel(this.getAttribute("film"));
    const sameRun = this.playhead.load(reel);
    this.stage.load(reel, this.playhead.at, { sameRun });
    this.scrubber.max = reel.total;
    this.querySelector(".dish-ending").textContent = this.getAttribute("ending");
    if (this.hasAttribute("autoplay") && !sameRun) this.playhead.play();
    this.#changed();
    if (this.playhead.state === "start") this.#settling = 0;
    this.dispatchEvent(new Event("dish-drawn", { bubbles: true }));
  }

  #seek(frame) {
    this.playhead.seek(frame);
    if (this.playhead.ended) this.#ended();
  }

  #pause() {
    const { playhead } = this;
    playhead.pause();
    playhead.finish();
    if (playhead.rate > 2) playhead.seek(playhead.at); // At speed, the words lag behind.
    this.stage.caption.announce(`${this.#place()}.`, playhead.reel.frames[playhead.at]);
  }

  #decided(frame) {
    if (this.playhead.playing) return;
    this.stage.caption.announce(`${this.#place()}.`, frame, { meeting: true });
    if (this.playhead.ended) this.dispatchEvent(new Event("dish-ended", { bubbles: true }));
  }

  #ended() {
    this.querySelector("[aria-live]").textContent = this.getAttribute("ending");
    this.dispatchEvent(new Event("dish-ended", { bubbles: true }));
  }

  #place() {
    const { reel, at, state } = this.playhead;
    const { number, skipped } = reel.frames[at];
    const sentence = skipped && state === "paused" ? "skipped" : "place";
    return this.words.text(sentence, { number, skipped, total: reel.total });
  }

  #changed() {
    this.#settling = this.#calm.matches ? 0 : DISH_SETTLES_SECONDS;
    this.#draw();
    this.#run();
  }

  #run() {
    const moving = this.playhead.busy || this.#settling > 0;
    if (this.#request || !moving || !this.#inSight) return;
    this.#request = requestAnimationFrame((now) => this.#tick(now));
  }

  #tick(now) {
    const { playhead } = this;
    const seconds = Math.min((now - this.#then) / 1000, 0.1);
    [this.#then, this.#request] = [now, 0];
    this.#settling = playhead.busy ? DISH_SETTLES_SECONDS : Math.max(0, this.#settling - seconds);
    if (this.#calm.matches) this.#tickCalmly(seconds);
    else {
      playhead.live(seconds);
      const swimming = playhead.playing ? 1 + 3 * playhead.speed : this.#settling;
      this.stage.live(seconds, swimming);
      this.#drawInTurn();
    }
    this.#run();
  }

  #tickCalmly(seconds) {
    this.#settling = 0;
    this.#stillFor += seconds;
    if (this.#stillFor < Math.max(STILL_PICTURE_SECONDS, 1 / this.playhead.rate)) return;
    this.playhead.live(this.#stillFor);
    this.playhead.finish();
    this.#stillFor = 0;
    this.#draw();
  }

  #draw() {
    if (this.#calm.matches) this.stage.freeze();
    this.stage.drawCells();
    this.stage.chart.draw(this.playhead.at);
    this.#drawControls();
  }

  // In play the cells move in every frame, and the chart and the controls share out the frames.
  #drawInTurn() {
    if (!this.playhead.playing) return this.#draw();
    this.stage.drawCells();
    this.#turn = (this.#turn + 1) % 4;
    if (this.#turn % 2 === 0) this.stage.chart.draw(this.playhead.at);
    if (this.#turn === 1) this.#drawControls();
  }

  #drawControls() {
    const { playhead, words, speed, scrubber } = this;
    const { state, ended, playing } = playhead;
    if (this.root.dataset.state !== state) {
      this.root.dataset.state = state;
      this.buttons.step.setAttribute("aria-disabled", state === "ended");
      this.buttons.skip.setAttribute("aria-disabled", state === "ended");
      rewrite(this.buttons.play, words.text(playing ? "pause" : ended ? "again" : "play"));
    }
    const rate = words.text("speed", { rate: Math.round(playhead.rate.toPrecision(2)) });
    this.#setSlider(speed, playhead.speed * speed.max, speed.previousElementSibling, rate);
    const { number } = playhead.reel.frames[playhead.at];
    this.#setSlider(scrubber, number, scrubber.nextElementSibling, this.#place());
  }

  #setSlider(slider, value, label, text) {
    slider.value = value;
    rewrite(label, text);
    // A screen reader would read out every change to a slider that has the focus.
    if (!this.playhead.playing) slider.setAttribute("aria-valuetext", text);
  }
}

defineElement("tg-dish", DishElement);
