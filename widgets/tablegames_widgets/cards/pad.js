// A pad to draw on. A card's sends each stroke to its draft, and starts from the preview beside it.
// One with no draft leaves its drawing in its form.

import { ask, defineElement, recallOwn, rememberOwn } from "../web/static/page.js";

// In base 64, with room to spare in a phone's message.
const PAD_MAX_LENGTH = 56_000;
const PAD_MAX_FILE_BYTES = 25_000_000;
const PAD_UNDOS = 30;
const PAD_RETRY_MS = 2000;
const PAD_ARROWS = { ArrowLeft: [-12, 0], ArrowRight: [12, 0], ArrowUp: [0, -12], ArrowDown: [0, 12] };

class DrawingPad extends HTMLElement {
  #earlier = [];
  #blank = true;
  #at = [300, 200];
  #pointer = null;
  #retry = null;
  #sent = [];

  connectedCallback() {
    if (this.canvas) return;
    this.canvas = this.querySelector("canvas");
    this.pen = this.canvas.getContext("2d", { willReadFrequently: true });
    this.unsent = this.querySelector("input[type=hidden]");
    this.#wipe();
    this.#start();
    this.closest(".maker")?.addEventListener("load", ({ target }) => this.#follow(target), true);
    this.canvas.addEventListener("pointerdown", (event) => this.#down(event));
    this.canvas.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.#pointer) this.#lineTo(this.#place(event));
    });
    this.canvas.addEventListener("lostpointercapture", () => {
      this.#pointer = null;
      this.#send();
    });
    this.canvas.addEventListener("keydown", (event) => this.#key(event));
    this.canvas.addEventListener("keyup", ({ key }) => key === "Shift" && this.#send());
    this.addEventListener("click", ({ target }) => this.#press(target));
    // The form around the pad has no use for the file itself.
    this.addEventListener("input", (event) => event.stopPropagation());
    this.addEventListener("change", ({ target }) => this.#upload(target));
  }

  get #memory() {
    return this.dataset.draft ? this.id : `${this.id}.${this.closest("[data-scope]")?.dataset.scope}`;
  }

  // From a drawing that a refresh left unsent, if there is one.
  async #start() {
    await new Promise(requestAnimationFrame);
    let picture = this.closest(".maker")?.querySelector(".card-picture img");
    const unsent = recallOwn(this.#memory, "sessionStorage");
    if (unsent !== null) {
      picture = Object.assign(new Image(), { src: unsent });
      this.#deliver(unsent);
    }
    await picture?.decode().then(() => this.#paste(picture), () => {});
  }

  // The preview shows what another tab has drawn, which the next stroke here must not wipe out.
  #follow(picture) {
    const busy = this.#pointer !== null || !this.unsent.disabled;
    const drawn = picture.matches(".card-picture img") && /^data:image\/(png|jpeg)/.test(picture.src);
    if (drawn && !busy && !this.#sent.includes(picture.src)) this.#paste(picture);
  }

  #down(event) {
    if (this.#pointer !== null || event.button !== 0) return;
    this.#pointer = event.pointerId;
    this.canvas.setPointerCapture(event.pointerId);
    this.#remember();
    this.#at = this.#place(event);
    this.#lineTo(this.#at);
  }

  #key(event) {
    const step = PAD_ARROWS[event.key];
    if (event.key === "Shift") this.#remember();
    if (!step) return;
    event.preventDefault();
    const size = [this.canvas.width, this.canvas.height];
    const to = this.#at.map((part, axis) => Math.max(0, Math.min(size[axis], part + step[axis])));
    if (event.shiftKey) this.#lineTo(to);
    this.#at = to;
    this.canvas.style.setProperty("--pen", to.map((part, axis) => `${(100 * part) / size[axis]}%`).join(" "));
  }

  #press(button) {
    for (const choice of ["[data-ink]", "[data-nib]"].filter((kind) => button.matches(kind))) {
      for (const other of this.querySelectorAll(choice)) {
        other.setAttribute("aria-pressed", other === button);
      }
    }
    if (button.matches("[data-clear]")) {
      this.#remember();
      this.#wipe();
      this.#send();
    } else if (button.matches("[data-undo]") && this.#earlier.length) {
      const { pixels, blank } = this.#earlier.pop();
      this.pen.putImageData(pixels, 0, 0);
      this.#blank = blank;
      this.#send();
    }
  }

  async #upload(field) {
    const [file] = field.files;
    field.value = "";
    if (!file) return;
    if (file.size > PAD_MAX_FILE_BYTES) {
      return this.#refuse(`${file.name} is too big: the limit is ${PAD_MAX_FILE_BYTES / 1e6} MB.`);
    }
    const picture = await createImageBitmap(file).catch(() => null);
    if (!picture) return this.#refuse(`${file.name} is not a picture that can be read. Try a PNG or a JPEG.`);
    this.#remember();
    this.#paste(picture);
    this.#send();
  }

  #place({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }

  #lineTo(to) {
    this.pen.strokeStyle = this.querySelector("[data-ink][aria-pressed=true]").dataset.ink;
    this.pen.lineWidth = this.querySelector("[data-nib][aria-pressed=true]").dataset.nib;
    this.pen.lineCap = "round";
    this.pen.beginPath();
    this.pen.moveTo(...this.#at);
    this.pen.lineTo(to[0] + 0.01, to[1]);
    this.pen.stroke();
    this.#at = to;
    this.#blank = false;
  }

  #paste(picture) {
    const { width, height } = this.canvas;
    const size = [picture.naturalWidth ?? picture.width, picture.naturalHeight ?? picture.height];
    const [wide, high] = size.map((side) => side * Math.min(width / size[0], height / size[1]));
    this.#wipe();
    this.pen.imageSmoothingQuality = "high";
    this.pen.drawImage(picture, (width - wide) / 2, (height - high) / 2, wide, high);
    this.#blank = false;
  }

  #wipe() {
    this.pen.fillStyle = "#fff";
    this.pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.#blank = true;
  }

  #remember() {
    const pixels = this.pen.getImageData(0, 0, this.canvas.width, this.canvas.height);
    this.#earlier = [...this.#earlier.slice(1 - PAD_UNDOS), { pixels, blank: this.#blank }];
  }

  // A drawing stays sharp as a PNG. A photograph gives up quality until it fits.
  #shrunk() {
    let address = this.canvas.toDataURL("image/png");
    for (let quality = 0.9; address.length > PAD_MAX_LENGTH && quality > 0.01; quality *= 0.75) {
      address = this.canvas.toDataURL("image/jpeg", quality);
    }
    return address;
  }

  async #send() {
    this.#refuse(await this.#deliver(this.#blank ? "" : this.#shrunk()));
  }

  // The form and the browser hold a drawing until the server has it. Resolves to any refusal.
  async #deliver(address) {
    clearTimeout(this.#retry);
    if (!this.isConnected) return undefined;
    const data = address.split(",")[1] ?? "";
    this.#sent = [...this.#sent.slice(1 - PAD_UNDOS), address];
    Object.assign(this.unsent, { value: data, disabled: false });
    rememberOwn(this.#memory, address, "sessionStorage");
    if (!this.dataset.draft) return undefined;
    const { refusal } = await ask(this, "picture", { data, draft: this.dataset.draft });
    if (this.unsent.value !== data) return refusal; // A later drawing is on its way.
    if (refusal) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#deliver(address), PAD_RETRY_MS);
    } else {
      this.unsent.disabled = true;
      rememberOwn(this.#memory, null, "sessionStorage");
    }
    return refusal;
  }

  #refuse(reason) {
    this.closest(".tg")?.tablegames.refuse(reason);
  }
}

defineElement("tg-pad", DrawingPad);
