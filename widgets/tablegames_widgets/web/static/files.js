// Carry files to and from the server a part at a time. It states the limits: see `transfers.py`.

export function bytesOf(base64) {
  const characters = atob(base64);
  // `Uint8Array.from` would first make a list of them, at many times the size.
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

function base64Of(blob, name) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${name} could not be read.`));
    reader.readAsDataURL(blob);
  });
}

// From memory, so that no address or permission is involved.
export function saveFile(name, parts) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function answerTo(host, action, fields) {
  const { reply, refusal } = await host.exchange(action, fields);
  if (refusal) throw new Error(refusal);
  return reply.value;
}

function perCentDone(done, size) {
  return `${Math.floor((100 * done) / size)}%`;
}

// Each file among an action's fields, as the object that holds it and its key there.
export function filesAmong(fields) {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (value instanceof File) return [[fields, key]];
    return value?.constructor === Object ? filesAmong(value) : [];
  });
}

// Resolves to what stands for the file in an action's fields.
export async function sendFile(host, file) {
  const { name, size } = file;
  const { transfer, part } = await answerTo(host, "file_coming", { name, size });
  for (let start = 0; start < size; start += part) {
    if (start) host.showProgress(`Sending ${name}: ${perCentDone(start, size)}`);
    const data = await base64Of(file.slice(start, start + part), name);
    await answerTo(host, "file_part", { transfer, data });
  }
  if (size > part) host.showProgress(`Opening ${name}…`);
  return { transfer };
}

export async function receiveFile(host, { name, data, size, transfer }) {
  const parts = [bytesOf(data)];
  for (let start = parts[0].length; start < size; start += parts.at(-1).length) {
    host.showProgress(`Fetching ${name}: ${perCentDone(start, size)}`);
    parts.push(bytesOf(await answerTo(host, "file_rest", { transfer, start })));
  }
  saveFile(name, parts);
}
