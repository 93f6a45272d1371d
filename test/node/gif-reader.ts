/** Decodes a GIF into whole pictures, independently of the encoder. */

function expand(data: number[], minimumBits: number) {
  const clear = 1 << minimumBits;
  const pixels: number[] = [];
  let table: number[][] = [];
  let previous: number[] | undefined;
  for (let at = 0, bits = minimumBits + 1; ; ) {
    let code = 0;
    for (let bit = 0; bit < bits; bit++, at++) code |= ((data[at >> 3] >> (at & 7)) & 1) << bit;
    if (code === clear + 1) return pixels;
    if (code === clear) {
      table = Array.from({ length: clear + 2 }, (_, index) => [index]);
      [bits, previous] = [minimumBits + 1, undefined];
      continue;
    }
    const entry: number[] = table[code] ?? [...(previous as number[]), (previous as number[])[0]];
    if (previous !== undefined) table.push([...previous, entry[0]]);
    if (table.length === 1 << bits && bits < 12) bits++;
    pixels.push(...entry);
    previous = entry;
  }
}

export function readGif(file: Uint8Array) {
  const bytes = Buffer.from(file);
  const width = bytes.readUInt16LE(6);
  let at = 13 + 3 * (2 << (bytes[10] & 7));
  const readBlocks = () => {
    const data: number[] = [];
    for (let size = bytes[at++]; size > 0; at += size, size = bytes[at++]) data.push(...bytes.subarray(at, at + size));
    return data;
  };
  const frames: { delay: number; picture: Uint8Array }[] = [];
  let picture = new Uint8Array(width * bytes.readUInt16LE(8));
  let control: number[] = [];
  for (let kind = bytes[at++]; kind !== 0x3b; kind = bytes[at++]) {
    if (kind === 0x21) {
      at++;
      control = readBlocks();
      continue;
    }
    const [left, top, patchWidth] = [0, 2, 4].map((offset) => bytes.readUInt16LE(at + offset));
    const minimumBits = bytes[at + 9];
    at += 10;
    picture = picture.slice();
    expand(readBlocks(), minimumBits).forEach((pixel, index) => {
      if (control[0] & 1 && pixel === control[3]) return;
      picture[(top + Math.floor(index / patchWidth)) * width + left + (index % patchWidth)] = pixel;
    });
    frames.push({ delay: control[1] + 256 * control[2], picture });
  }
  return frames;
}
