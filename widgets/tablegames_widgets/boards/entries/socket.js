// The host on a page with no kernel. It reconnects by itself.

import { Host } from "../static/host.js";

const OFFLINE = "The connection dropped. Check whether that went through, then try again.";
const PATIENCE_MS = 6000;

const host = new Host(document.querySelector(".tg"), post);
let socket;
let retry;
let since;

function post(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else host.abandon(OFFLINE);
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
    const message = JSON.parse(data);
    if ("html" in message) host.show(message.html);
    host.hear(message);
  };
  socket.onclose = reconnect;
}

function reconnect() {
  socket.onclose = socket.onmessage = null;
  socket.close();
  host.abandon(OFFLINE);
  // Spread out, so that a whole class does not come back in the same instant.
  retry = setTimeout(connect, 300 + Math.random() * 700);
}

connect();
