/**
 * A link that holds a pack: its UTF-8 text, compressed with zlib, in base64url. It lies after the `#`, which a browser
 * sends to no server. People keep such links, so this format must stay readable.
 */
import { withLineFeeds } from '../editor/pack-file.js';

const MOST_MEGABYTES = 1;
const TOO_LARGE = `A link holds a pack of up to ${MOST_MEGABYTES} MB`;
const MOST_BYTES = MOST_MEGABYTES * 1024 * 1024;

export async function linkTo(text: string, settings: Record<string, string>): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new Error(`${TOO_LARGE}. Download this one instead`);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  const pack = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return new URL(`#design?${new URLSearchParams({ ...settings, pack })}`, location.href).href;
}

export async function readLink(pack: string): Promise<string> {
  let size = 0;
  // A short link can unpack to gigabytes, so it is given up as soon as it passes the limit.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(pack.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
    const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit);
    return withLineFeeds(await new Response(plain).text());
  } catch {
    throw new Error(size > MOST_BYTES ? `${TOO_LARGE}, and this one holds more` : 'This link is damaged, or cut short');
  }
}
