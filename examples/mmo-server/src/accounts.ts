import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';

export interface Character {
  id: number;
  name: string;
  xp: number;
  /** Quantities by item id. */
  bag: Map<string, number>;
  /** `performance.now()` when it may next use its skill. It outlives a connection, so rejoining resets nothing. */
  skillReadyAt: number;
  /** Its place and HP when it last left the world, so that logging out heals nothing. */
  leftAs?: { x: number; y: number; z: number; hp: number; maxHp: number };
}

const hash = promisify<string, Buffer, number, Buffer>(scrypt);

/** Accounts with one character each, in memory. A real game keeps them in its database: the zone never sees them. */
export class Accounts {
  readonly #byName = new Map<string, { salt: Buffer; digest: Buffer; character: Character }>();
  readonly #byId = new Map<unknown, Character>();
  readonly #byToken = new Map<unknown, Character>();

  /** The first login under a name opens its account. Returns `undefined` for a wrong password. */
  async logIn(name: string, password: string): Promise<{ characterId: number; token: string } | undefined> {
    const salt = this.#byName.get(name)?.salt ?? randomBytes(16);
    const digest = await hash(password, salt, 32);
    const account = this.#byName.get(name) ?? { salt, digest, character: this.#newCharacter(name) };
    this.#byName.set(name, account);
    if (!timingSafeEqual(digest, account.digest)) return undefined;
    const token = randomBytes(24).toString('base64url');
    this.#byToken.set(token, account.character);
    return { characterId: account.character.id, token };
  }

  withToken(token: unknown): Character | undefined {
    return this.#byToken.get(token);
  }

  withId(id: unknown): Character | undefined {
    return this.#byId.get(id);
  }

  #newCharacter(name: string): Character {
    const character = { id: this.#byId.size + 1, name, xp: 0, bag: new Map(), skillReadyAt: 0 };
    this.#byId.set(character.id, character);
    return character;
  }
}
