// Where a film has got to, and how fast it is going. It tells a `stage` what to show.

const SLOW_SECONDS = 3; // Play begins at one meeting a second,
const GATHERING_SECONDS = 7; // then gathers speed,
const FASTEST_TURN_SECONDS = 4; // until a whole turn would take this long.
const STEP_SECONDS = 1.6;
const MOST_ACTED_A_SECOND = 2.5;
const LONGEST_LULL_SECONDS = 0.3;
// How far through an acted meeting the cells touch, and the roll comes to rest.
const TOUCH_AT = 0.3;
const DECIDE_AT = 0.55;

export class Playhead {
  at = 0;
  playing = false;
  speed = 0; // From 0 to 1.
  #held = false; // Once someone has chosen a speed, it stays.
  #played = 0;
  #clock = 0;
  #lull = 0;
  #act = null;

  constructor(stage) {
    this.stage = stage;
  }

  get rate() {
    return (this.reel.total / FASTEST_TURN_SECONDS) ** this.speed;
  }

  get ended() {
    return this.at === this.reel.last;
  }

  get busy() {
    return this.playing || this.#act !== null;
  }

  get state() {
    if (this.playing) return "playing";
    return this.ended ? "ended" : this.at || this.#act ? "paused" : "start";
  }

  // Returns whether it is the run that was showing, made longer or shorter by a card.
  load(reel) {
    const [old, watched] = [this.reel, this.playing || (this.reel && this.ended)];
    const same = old?.run === reel.run;
    const at = same ? reel.frameAt(old.frames[this.at].number) : 0;
    Object.assign(this, { reel, at, playing: Boolean(watched) && at < reel.last });
    this.#act = null;
    this.#clock = reel.frames[at].number;
    if (watched && !this.#held) this.speed = 1;
    return same;
  }

  play() {
    if (this.ended) this.seek(0);
    this.playing = true;
  }

  pause() {
    this.playing = false;
  }

  hold(speed) {
    this.speed = speed;
    this.#held = true;
  }

  restart() {
    this.seek(0);
    this.#played = 0;
    if (!this.#held) this.speed = 0;
  }

  seek(frame) {
    this.playing = false;
    this.#act = null;
    this.at = Math.max(0, Math.min(frame, this.reel.last));
    this.#clock = this.reel.frames[this.at].number;
    this.stage.jump(this.at);
  }

  step() {
    this.playing = false;
    this.finish();
    if (!this.ended) this.#begin(STEP_SECONDS);
  }

  // Most meetings do nothing. Step to the next that does something, or else to the last.
  skip() {
    this.finish();
    while (this.at < this.reel.last - 1 && !this.reel.frames[this.at + 1].eventful) this.at++;
    this.step();
  }

  // Cut short the meeting that is being acted out.
  finish() {
    if (this.#act) this.#perform(Infinity);
  }

  live(seconds) {
    if (this.playing) this.#gather(seconds);
    if (this.#act) this.#perform(seconds);
    if (this.playing && !this.#act && !this.ended) {
      if (this.rate <= MOST_ACTED_A_SECOND) this.#begin(1 / this.rate);
      else this.#race(seconds);
    }
    if (this.playing && !this.#act && this.ended) {
      this.playing = false;
      this.stage.end();
    }
  }

  #gather(seconds) {
    this.#played += seconds;
    if (this.#held || this.#played < SLOW_SECONDS) return;
    this.speed = Math.min(1, this.speed + seconds / GATHERING_SECONDS);
  }

  #begin(lasts) {
    this.#act = { frame: this.at + 1, lasts, done: 0 };
    this.stage.introduce(this.at + 1);
  }

  #perform(seconds) {
    const act = this.#act;
    const before = act.done;
    act.done += seconds / act.lasts;
    const passed = (moment) => before < moment && act.done >= moment;
    if (before < TOUCH_AT) this.stage.approach(Math.min(1, act.done / TOUCH_AT));
    if (passed(TOUCH_AT)) this.stage.roll(act.frame, (DECIDE_AT - TOUCH_AT) * act.lasts);
    if (passed(DECIDE_AT)) {
      this.at = act.frame;
      this.#clock = this.reel.frames[this.at].number;
      this.stage.conclude(this.at);
    }
    if (act.done >= 1) this.#act = null;
  }

  // Late in a long turn the frames are far apart, and a slow speed must not look like a stall.
  #race(seconds) {
    this.#clock += this.rate * seconds;
    this.#lull += seconds;
    if (this.#lull > LONGEST_LULL_SECONDS) {
      this.#clock = Math.max(this.#clock, this.reel.frames[this.at + 1].number);
    }
    const [from, to] = [this.at, this.reel.frameAt(this.#clock)];
    if (to === from) return;
    this.#lull = 0;
    this.at = to;
    this.stage.race(from, to);
  }
}
