// Send a library's file a part at a time, since a websocket limits the size of a message.

import { ask, defineElement } from "../web/static/page.js";

const LIBRARY_PART_BYTES = 3_000_000;

function inBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

class LibraryUpload extends HTMLElement {
  connectedCallback() {
    this.onchange = async ({ target: field }) => {
      const [file] = field.files;
      if (!file) return;
      const host = this.closest(".tg").tablegames;
      const refusal = await this.#send(file).catch(() => `${file.name} could not be read.`);
      host.refuse(refusal);
      field.value = "";
      if (!refusal) this.closest("details").open = false;
    };
  }

  async #send(file) {
    for (let start = 0; start === 0 || start < file.size; start += LIBRARY_PART_BYTES) {
      const part = await inBase64(file.slice(start, start + LIBRARY_PART_BYTES));
      const { refusal } = await ask(this, "import", { part, start, size: file.size });
      if (refusal) return refusal;
    }
    return null;
  }
}

defineElement("tg-library-upload", LibraryUpload);
