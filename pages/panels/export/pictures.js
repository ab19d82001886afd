// Two buttons that save the preview, with its printed size written into the file.

const MM_PER_INCH = 25.4;
const AFTER_PNG_HEADER = 33;

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

// Journals read a PNG's resolution from its pHYs chunk, which browsers do not write.
function resolutionChunk(dpi) {
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  for (const at of [8, 12]) fields.setUint32(at, Math.round((1000 * dpi) / MM_PER_INCH));
  chunk[16] = 1;
  fields.setInt32(17, crc32(chunk.subarray(4, 17)));
  return chunk;
}

async function png(plot, { width, height, millimetres, dpi }) {
  const scale = ((millimetres / MM_PER_INCH) * dpi) / width;
  const encoded = await window.Plotly.toImage(plot, { format: "png", width, height, scale, imageDataOnly: true });
  const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
  const parts = [bytes.subarray(0, AFTER_PNG_HEADER), resolutionChunk(dpi), bytes.subarray(AFTER_PNG_HEADER)];
  return new Blob(parts, { type: "image/png" });
}

async function svg(plot, { width, height, millimetres }) {
  const text = await window.Plotly.toImage(plot, { format: "svg", width, height, imageDataOnly: true });
  const printed = `width="${millimetres}mm" height="${((millimetres * height) / width).toFixed(2)}mm"`;
  return new Blob([text.replace(`width="${width}" height="${height}"`, printed)], { type: "image/svg+xml" });
}

function hand(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export default function ({ data, parentElement }) {
  const row = parentElement.querySelector("div.buttons") ?? parentElement.appendChild(document.createElement("div"));
  const failure = Object.assign(document.createElement("small"), { role: "alert" });
  const buttons = Object.entries({ png, svg }).map(([format, draw]) => {
    const button = Object.assign(document.createElement("button"), { textContent: `Save ${format.toUpperCase()}` });
    button.onclick = async () => {
      button.disabled = true;
      try {
        hand(await draw(document.querySelector(".st-key-paper .js-plotly-plot"), data), `${data.name}.${format}`);
        failure.remove();
      } catch {
        failure.textContent = "The browser could not draw this picture. Wait for the preview, or choose a smaller size.";
        row.append(failure);
      }
      button.disabled = false;
    };
    return button;
  });
  row.className = "buttons";
  row.replaceChildren(...buttons);
}
