// The backups that this browser holds, the latest first.

import { recall, recallOwn, remember, rememberOwn } from "../web/static/page.js";

const MOST_BACKUPS = 8; // Of tables, and as many again of classes.

export function backups() {
  return recallOwn("backups") ?? [];
}

// When storage is full the oldest go first, but none goes for a copy that cannot fit at all.
export function keepBackup(backup) {
  const all = [backup, ...backups().filter(({ of }) => of !== backup.of)];
  const classes = all.filter(({ kind, spared }) => !spared && kind === "class");
  const tables = all.filter(({ kind, spared }) => !spared && kind !== "class");
  const spare = [...classes.slice(MOST_BACKUPS), ...tables.slice(MOST_BACKUPS)];
  const kept = all.filter((each) => !spare.includes(each));
  while (kept.length && !rememberOwn("backups", kept)) kept.pop();
  return kept.length > 0;
}

// A copy from before the server lost something to damage may hold more than the server does. Under
// another id it is offered, and no later copy takes its place.
export function spareBackups(loss) {
  const older = (backup) => !backup.spared && backup.loss !== loss;
  if (!loss || !backups().some(older)) return;
  const spared = ({ of, about, ...rest }) => ({
    ...rest,
    of: `${of}-before-${loss}`,
    about: `Before the damage: ${about}`,
    classroom: null,
    spared: true,
  });
  rememberOwn("backups", backups().map((backup) => (older(backup) ? spared(backup) : backup)));
}

export function dropBackups(unwanted) {
  const kept = backups().filter((backup) => !unwanted(backup));
  rememberOwn("backups", kept.length ? kept : null);
}

// Version 1 kept one list of deflated saves for the whole origin, and did not note whose they were.
export function unownedBackups() {
  return (recall("backups") ?? []).map(fromVersionOne);
}

function fromVersionOne({ table, game, ...rest }) {
  return { ...rest, of: table, kind: game, deflated: true };
}

// They leave the old list only once they are safely in the new one.
export function adoptBackups(ours) {
  const adopted = unownedBackups().filter(ours);
  if (adopted.length === 0) return;
  const own = backups();
  const missing = adopted.filter(({ of }) => !own.some((backup) => backup.of === of));
  if (!rememberOwn("backups", [...own, ...missing])) return;
  const left = recall("backups").filter((old) => !ours(fromVersionOne(old)));
  remember("backups", left.length ? left : null);
}
