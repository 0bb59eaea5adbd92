// The host on a page with no kernel. It reconnects by itself.

import { editedLines } from "../static/edits.js";
import { Host } from "../static/host.js";

const PATIENCE_MS = 6000;
const PATIENCE_ON_WAKING_MS = 1500;

const host = new Host(document.querySelector(".tg"), post);
let socket;
let retry;
let since;
let waking;
let lines = [];

function post(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else host.abandon();
  // After a sleep or a change of network, a socket can look open for minutes and carry nothing.
  if (message.action === "ping" && host.isLost && !retry && Date.now() - since > PATIENCE_MS) {
    reconnect();
  }
}

function connect() {
  const path = location.pathname.replace(/\/$/, "");
  const address = new URL(`${path}/socket${location.search}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  retry = null;
  since = Date.now();
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    stopWaking();
    const message = JSON.parse(data);
    if ("html" in message) {
      lines = editedLines(lines, message.html);
      host.show(lines.join("\n"));
    }
    host.hear(message);
  };
  socket.onclose = reconnect;
}

function reconnect() {
  socket.onclose = socket.onmessage = null;
  socket.close();
  host.abandon();
  clearTimeout(retry);
  // Spread out, so that a whole class does not come back in the same instant. Phones wake singly.
  retry = setTimeout(connect, waking ? 0 : 300 + Math.random() * 700);
  stopWaking();
}

// A socket that has survived the sleep is kept, since an upload may be about to use it.
function wake() {
  if (document.hidden || waking) return;
  waking = setTimeout(reconnect, PATIENCE_ON_WAKING_MS);
  if (socket.readyState === WebSocket.OPEN) post({ id: 0, action: "ping" });
  else reconnect();
}

function stopWaking() {
  clearTimeout(waking);
  waking = null;
}

document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
connect();
