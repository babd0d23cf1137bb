import { type Zone, zoneOf } from '../zone.js';

/** A pack is asked for again after a second or, if it is large, as seldom as keeps to this many characters a second. */
const LEAST_PAUSE_MS = 1000;
const CHARACTERS_A_SECOND = 200_000;

async function get(path: string, signal?: AbortSignal): Promise<string> {
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.text();
}

export const fetchZoneNames = async (signal?: AbortSignal): Promise<string[]> => JSON.parse(await get('zones', signal));

/** A zone's pack, from the server that served the page. No event says when it is edited, so it is asked for again. */
export class ServedPack {
  /** The same object for good: an edit replaces its fields. */
  readonly zone: Zone;
  #text: string;
  #askAt = 0;

  /** The zone that is named, or else the server's first. */
  static async fetch(wanted: string | null, signal: AbortSignal): Promise<ServedPack> {
    const names = await fetchZoneNames(signal);
    const name = wanted ?? names[0];
    if (!names.includes(name)) throw new Error(`It has no zone named “${name}”, only ${names.join(', ')}`);
    const ask = (): Promise<string> => get(`zones/${encodeURIComponent(name)}/pack`, signal);
    return new ServedPack(names, await ask(), ask);
  }

  private constructor(
    /** All the zones that the server runs, this one too. */
    readonly siblings: readonly string[],
    text: string,
    private readonly ask: () => Promise<string>,
  ) {
    this.#text = text;
    // The source is read as it is: compiling it would need the code of any custom behaviours.
    this.zone = zoneOf(JSON.parse(text));
    this.#pause();
  }

  /** Call it in any frame. It asks only when that is due, and calls `onEdit` once `zone` has changed. */
  async refresh(onEdit: () => void): Promise<void> {
    if (performance.now() < this.#askAt) return;
    this.#askAt = Number.POSITIVE_INFINITY;
    // The scene's own connection says when the server is away.
    const text = await this.ask().catch(() => this.#text);
    const edited = text !== this.#text;
    this.#text = text;
    this.#pause();
    if (!edited) return;
    Object.assign(this.zone, zoneOf(JSON.parse(text)));
    onEdit();
  }

  #pause(): void {
    this.#askAt = performance.now() + Math.max(LEAST_PAUSE_MS, (1000 * this.#text.length) / CHARACTERS_A_SECOND);
  }
}
