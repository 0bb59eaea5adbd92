// A hosted server keeps no disk, so the facilitator's browser keeps the latest saves too.

import { ask, defineElement, recall, remember } from "../boards/static/page.js";

const MOST_BACKUPS = 8;
const BACKUP_DELAY_MS = 1000; // Long enough that a quick run of moves is saved once, after the last.

function backups() {
  return recall("backups") ?? [];
}

function keepBackups(list) {
  // When storage is full, the oldest go first.
  const kept = list.slice(0, MOST_BACKUPS);
  while (!remember("backups", kept) && kept.length) kept.pop();
}

function dropBackups(tables) {
  keepBackups(backups().filter((backup) => !tables.includes(backup.table)));
}

// <tg-backup table game at about step>: fetches a new save whenever the table has moved.
defineElement(
  "tg-backup",
  class extends HTMLElement {
    static observedAttributes = ["table", "at", "about"];

    attributeChangedCallback() {
      clearTimeout(this.delay);
      this.delay = setTimeout(() => this.isConnected && this.fetch(), BACKUP_DELAY_MS);
    }

    async fetch() {
      const names = ["table", "game", "at", "about", "step"];
      const backup = Object.fromEntries(names.map((name) => [name, this.getAttribute(name)]));
      const { reply } = await ask(this, "backup");
      if (!reply || backup.table !== this.getAttribute("table")) return;
      const others = backups().filter(({ table }) => table !== backup.table);
      keepBackups([{ ...backup, data: reply.value }, ...others]);
    }
  },
);

// Drops the saves of tables that were deleted on this server. Resolves to those that it still has.
async function sweepBackups(element) {
  const tables = backups().map(({ table }) => table);
  const { reply } = await ask(element, "whereabouts", { tables });
  if (reply) dropBackups(reply.value.deleted);
  return reply?.value.here;
}

// <tg-sweep-backups>: for the page that follows the deleting of a class.
defineElement(
  "tg-sweep-backups",
  class extends HTMLElement {
    connectedCallback() {
      setTimeout(() => this.isConnected && sweepBackups(this));
    }
  },
);

// <tg-backups game here>: offers the saves whose tables this server has never had.
defineElement(
  "tg-backups",
  class extends HTMLElement {
    static observedAttributes = ["here"];

    attributeChangedCallback() {
      setTimeout(() => this.isConnected && this.draw());
    }

    async draw() {
      const here = await sweepBackups(this);
      if (!here) return;
      const game = this.getAttribute("game");
      const offers = backups().filter(
        (backup) => !here.includes(backup.table) && (!game || backup.game === game),
      );
      this.replaceChildren(...offers.map((backup) => this.offer(backup)));
    }

    offer(backup) {
      const row = this.parentElement.querySelector("template").content.cloneNode(true);
      const [restore, forget] = row.querySelectorAll("button");
      row.querySelector("strong").textContent = backup.about;
      row.querySelector("small").prepend(backup.step);
      restore.onclick = async () => {
        const host = this.closest(".tg").tablegames;
        const { refusal } = await ask(this, "restore", { backup: backup.data });
        host.refuse(refusal);
        if (!refusal) dropBackups([backup.table]);
      };
      forget.onclick = () => {
        if (!confirm(forget.dataset.question)) return;
        dropBackups([backup.table]);
        this.draw();
      };
      return row;
    }
  },
);
