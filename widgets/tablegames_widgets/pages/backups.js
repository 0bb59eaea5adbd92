// A hosted server may keep no disk, so the teacher's browser keeps her latest tables and classes too.

import { ask, defineElement } from "../web/static/page.js";
import { adoptBackups, backups, dropBackups, keepBackup, spareBackups, unownedBackups } from "./backup_shelf.js";

const BACKUP_DELAY_MS = 1000; // Long enough that a quick run of moves is saved once, after the last.
const CLASS_BACKUP_EVERY_MS = 5000;
const NO_ROOM = "This browser cannot keep a backup. Download your work before Binder stops.";

// <tg-backup of kind classroom at about step>: fetches a new copy whenever its table or class has moved.
defineElement(
  "tg-backup",
  class extends HTMLElement {
    static observedAttributes = ["of", "at", "about"];

    connectedCallback() {
      // A class's page does not follow all that its pupils do, so it asks what is new.
      if (this.getAttribute("kind") !== "class") return;
      // One at a time, or on a slow link the copies would queue up in front of the pages.
      const poll = () => (this.polling ??= this.fetch().finally(() => (this.polling = null)));
      this.poller = setInterval(poll, CLASS_BACKUP_EVERY_MS);
    }

    disconnectedCallback() {
      clearInterval(this.poller);
    }

    attributeChangedCallback() {
      clearTimeout(this.delay);
      this.delay = setTimeout(() => this.isConnected && this.fetch(), BACKUP_DELAY_MS);
    }

    async fetch() {
      const host = this.closest(".tg").tablegames;
      if (host.isLost) return;
      const names = ["of", "kind", "classroom", "at", "about", "step"];
      const label = Object.fromEntries(names.map((name) => [name, this.getAttribute(name)]));
      // A copy can run ahead of its page, and must be fetched again once the label has caught up.
      const since = label.step === this.keptStep ? this.revision : undefined;
      const { reply } = await host.ask("backup", { since });
      if (!reply?.value || !this.isConnected || label.of !== this.getAttribute("of")) return;
      const { name, data } = reply.value.file;
      this.revision = reply.value.revision;
      this.keptStep = label.step;
      const { loss } = reply.value;
      spareBackups(loss);
      host.banner.copy = { ...label, time: Math.floor(Date.now() / 1000), name, data, loss };
      const kept = keepBackup(host.banner.copy);
      if (kept || this.warned || host.root.dataset.hosting !== "binder") return;
      this.warned = true;
      host.refuse(NO_ROOM);
    }
  },
);

// Drops the copies of what was deleted on this server. Resolves to the ids of what it still has.
async function sweepBackups(element) {
  const { dataset, tablegames: host } = element.closest(".tg");
  host.banner.copy = null;
  const ids = [...backups(), ...unownedBackups()].map((backup) => backup.of);
  const { reply } = await ask(element, "whereabouts", { ids });
  if (!reply) return undefined;
  const { here, deleted, loss } = reply.value;
  spareBackups(loss);
  // Under a Hub, an unowned copy may be another teacher's, unless this server has had its table.
  adoptBackups(({ of }) => dataset.hosting !== "hub" || here.includes(of) || deleted.includes(of));
  dropBackups(({ of }) => deleted.includes(of));
  return here;
}

// A class's copy holds its tables too, unless they were played on after it was made.
function dropWithItsTables({ of, time }) {
  dropBackups((other) => other.of === of || (other.classroom === of && other.time <= time));
}

function restoreBackup(element, { kind, name, data, deflated }) {
  if (deflated) return ask(element, "restore", { backup: data });
  return ask(element, kind === "class" ? "restore_class" : "open_save", { file: { name, data } });
}

// <tg-backups kind here>: offers the copies of what this server has never had.
defineElement(
  "tg-backups",
  class extends HTMLElement {
    static observedAttributes = ["here"];

    attributeChangedCallback() {
      setTimeout(() => this.isConnected && this.draw());
    }

    async draw() {
      const here = await sweepBackups(this);
      if (!here || !this.isConnected) return;
      const kind = this.getAttribute("kind");
      const wanted = (backup) => !here.includes(backup.of) && (!kind || backup.kind === kind);
      const offers = backups().filter(wanted);
      this.replaceChildren(...offers.map((backup) => this.offer(backup)));
      if (unownedBackups().some(wanted)) this.append(this.offerUnowned(wanted));
    }

    row(name) {
      return this.parentElement.querySelector(`template.${name}`).content.cloneNode(true);
    }

    offer(backup) {
      const row = this.row("backup");
      const [restore, forget] = row.querySelectorAll("button");
      row.querySelector("strong").textContent = backup.about;
      row.querySelector("small").prepend(backup.step);
      restore.onclick = async () => {
        if (this.restoring) return; // A second press would make a second class.
        this.restoring = true;
        const host = this.closest(".tg").tablegames;
        const { refusal } = await restoreBackup(this, backup);
        this.restoring = false;
        host.refuse(refusal);
        if (!refusal) dropWithItsTables(backup);
      };
      forget.onclick = () => {
        if (!confirm(forget.dataset.question)) return;
        dropWithItsTables(backup);
        this.draw();
      };
      return row;
    }

    offerUnowned(wanted) {
      const row = this.row("unowned");
      const claim = row.querySelector("button");
      claim.onclick = () => {
        if (!confirm(claim.dataset.question)) return;
        adoptBackups(wanted);
        this.draw();
      };
      return row;
    }
  },
);
