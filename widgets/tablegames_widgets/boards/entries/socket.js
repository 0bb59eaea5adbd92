// The host on a page with no kernel. It reconnects by itself.

import { Host } from "../static/host.js";

const OFFLINE = "The connection dropped. Check whether that went through, then try again.";

const host = new Host(document.querySelector(".tg"), post);
let socket;

function post(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else host.abandon(OFFLINE);
}

function connect() {
  const address = new URL(`${location.pathname}/socket${location.search}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if ("html" in message) host.show(message.html);
    host.hear(message);
  };
  socket.onclose = () => {
    host.abandon(OFFLINE);
    // Spread out, so that a whole class does not come back in the same instant.
    setTimeout(connect, 500 + Math.random() * 1000);
  };
}

connect();
