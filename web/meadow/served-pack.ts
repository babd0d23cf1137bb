import { type Zone, zoneOf } from '../zone.js';

/** The pack is polled once a second. A large one is polled less often, to keep to this many characters a second. */
const LEAST_PAUSE_MS = 1000;
const CHARACTERS_A_SECOND = 200_000;

/** The page's host runs no zones: it is a static site, or `mobwright design`. */
export class NoServer extends Error {}

async function get(path: string, signal?: AbortSignal): Promise<string> {
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.text();
}

export const fetchZoneNames = async (signal?: AbortSignal): Promise<string[]> => JSON.parse(await get('zones', signal));

/** A zone's pack, fetched from the server that served the page. No event reports an edit, so the pack is polled. */
export class ServedPack {
  /** This is always the same object. An edit replaces its fields. */
  readonly zone: Zone;
  #text: string;
  #askAt = 0;

  /** Fetches the pack of the zone named `wanted`, or of the server's first zone. */
  static async fetch(wanted: string | null, signal: AbortSignal): Promise<ServedPack> {
    const names = await fetchZoneNames(signal);
    if (names.length === 0) throw new NoServer();
    const name = wanted ?? names[0];
    if (!names.includes(name)) throw new Error(`It has no zone named “${name}”, only ${names.join(', ')}`);
    const ask = (): Promise<string> => get(`zones/${encodeURIComponent(name)}/pack`, signal);
    return new ServedPack(names, await ask(), ask);
  }

  private constructor(
    /** All the zones that the server runs, this one too. */
    readonly zoneNames: readonly string[],
    text: string,
    private readonly ask: () => Promise<string>,
  ) {
    this.#text = text;
    // The source is read as it is: compiling it would need the code of any custom behaviours.
    this.zone = zoneOf(JSON.parse(text));
    this.#pause();
  }

  /** Call it in every frame. It polls only when that is due, and calls `onEdit` after `zone` has changed. */
  async refresh(onEdit: () => void): Promise<void> {
    if (performance.now() < this.#askAt) return;
    this.#askAt = Number.POSITIVE_INFINITY;
    // Ignore a failed poll: the scene already shows when the connection is lost.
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
