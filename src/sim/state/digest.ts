const encoder = new TextEncoder();

function avalanche(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** A fast 64-bit hash of bytes, the same on every engine. It detects accidents, not forgery. */
export class Digest {
  #low = 0x243f6a88;
  #high = 0x13198a2e;

  addBytes(source: ArrayBufferView): this {
    const view = new DataView(source.buffer, source.byteOffset, source.byteLength);
    const { byteLength } = view;
    let low = this.#low ^ byteLength;
    let high = this.#high;
    for (let at = 0; at < byteLength; ) {
      const whole = at + 4 <= byteLength;
      const word = whole ? view.getInt32(at, true) : view.getUint8(at);
      at += whole ? 4 : 1;
      low = Math.imul(low ^ word, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul((high + word) | 0, 0x85ebca77);
      high = (high << 13) | (high >>> 19);
    }
    this.#low = low;
    this.#high = high ^ low;
    return this;
  }

  addText(text: string): this {
    return this.addBytes(encoder.encode(text));
  }

  /** Two unsigned 32-bit halves. */
  words(): [number, number] {
    return [avalanche(this.#low), avalanche(this.#high)];
  }

  hex(): string {
    return this.words()
      .map((word) => word.toString(16).padStart(8, '0'))
      .join('');
  }
}
