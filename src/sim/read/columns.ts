import type { AreaColumns, EnemyColumns, ShotColumns } from '../api/views.js';
import type { WorldState } from '../bodies/world-state.js';
import { EVERY_SLOT } from '../space/crowd/crowd.js';
import { LIVE, PLAYER } from '../space/crowd/flags.js';
import type { Missiles } from '../state/missiles.js';
import { MissileKind } from '../state/missiles.js';
import { Sheet, type SheetKind } from '../state/sheet.js';
import type { Slots } from '../state/slots.js';
import { AREA_SHEET, CHANGEABLE, ENEMY_SHEET, MISSILE_SHEET, readAt } from './recipes.js';

/** Once this many old values for each slot are kept, filling every column costs less than keeping more. */
const UNDO_SHARE = 1 / 2;
const FEW_VALUES = 64;

/**
 * Hands out sheets of one kind. A loop that holds one and kills as it goes must see no entry shift, so until the next
 * `release`, a read that finds other members gets another sheet.
 */
class Dealer<Columns, Source> {
  sheet: Sheet<Columns, Source>;
  /** True while the game may still read `sheet`. */
  held = false;
  version = -1;
  #spare: Sheet<Columns, Source> | undefined;
  #spareIsHeld = false;

  constructor(private readonly kind: SheetKind<Source>) {
    this.sheet = new Sheet(kind);
  }

  release(): void {
    this.held = this.#spareIsHeld = false;
    this.version = -1;
  }

  /** The sheet to choose entries for, given how many of them there are now, among `size`. */
  next(count: number, size: number): Sheet<Columns, Source> {
    const { sheet } = this;
    if (this.held && (sheet.columns.count !== count || sheet.size !== size)) {
      sheet.fillAll();
      this.sheet = (!this.#spareIsHeld && this.#spare) || new Sheet(this.kind);
      this.#spare = sheet;
      this.#spareIsHeld = true;
    }
    this.held = true;
    return this.sheet;
  }
}

/**
 * The copies that a game draws from. A column is filled when it is first read, yet must show the world as it was when
 * the sheet was taken. So the old values of each slot that a command changes are kept, and put back during a fill.
 */
export class ColumnCopies {
  readonly #enemies = new Dealer<EnemyColumns, Slots>(ENEMY_SHEET);
  /** By `MissileKind`. */
  readonly #missiles: Dealer<ShotColumns & AreaColumns, Missiles>[] = [];
  /** Three numbers for each old value: its column among the `CHANGEABLE`, its slot, and the value itself. */
  readonly #undo: number[] = [];
  #time = 0.5;

  /** The copies handed out so far need no longer hold. */
  release(): void {
    this.#enemies.release();
    for (const dealer of this.#missiles) dealer?.release();
  }

  /** Call before a slot is written, or with `EVERY_SLOT` before slots or missiles change places. */
  readonly beforeChange = (slot: number): void => {
    const dealer = this.#enemies;
    const { sheet } = dealer;
    if (slot === EVERY_SLOT) for (const other of this.#missiles) if (other?.held) other.sheet.fillAll();
    if (!dealer.held || slot >= sheet.size) return;
    const undo = this.#undo;
    if (slot === EVERY_SLOT || undo.length > 3 * (FEW_VALUES + sheet.size * UNDO_SHARE)) sheet.fillAll();
    if (!sheet.filled.includes(undefined)) return;
    const { x, y, flags } = sheet.source;
    // A player is in no column, but enemies face it.
    if (flags[slot] & PLAYER) undo.push(0, slot, x[slot], 1, slot, y[slot]);
    else if (undo.at(-2) !== slot)
      for (const [index, name] of CHANGEABLE.entries()) {
        if (sheet.source[name].length > 0) undo.push(index, slot, sheet.source[name][slot]);
      }
  };

  readonly #setTime = (): void => {
    readAt[0] = this.#time;
  };

  /** Swaps the old values with the present ones: the latest first to go back in time, and the other way to return. */
  readonly #swapUndo = (back: boolean): void => {
    const undo = this.#undo;
    const { source } = this.#enemies.sheet;
    readAt[0] = this.#time;
    for (let done = 0; done < undo.length; done += 3) {
      const at = back ? undo.length - 3 - done : done;
      const column = source[CHANGEABLE[undo[at]]];
      [column[undo[at + 1]], undo[at + 2]] = [undo[at + 2], column[undo[at + 1]]];
    }
  };

  enemies({ crowd, players, values, version }: WorldState): EnemyColumns {
    const dealer = this.#enemies;
    if (dealer.version === version) return dealer.sheet.columns;
    const { count, tombstones } = crowd.counters;
    const sheet = dealer.next(count - tombstones - players.length, count);
    sheet.choose(crowd.memory, count, crowd.slots.flags, LIVE, LIVE);
    sheet.aroundFill = this.#swapUndo;
    dealer.version = version;
    crowd.beforeChange = this.beforeChange;
    this.#time = values.time;
    if (this.#undo.length > 0) this.#undo.length = 0;
    return sheet.columns;
  }

  missiles({ crowd, missiles, values, version }: WorldState, kind: number): ShotColumns & AreaColumns {
    this.#missiles[kind] ??= new Dealer(kind === MissileKind.area ? AREA_SHEET : MISSILE_SHEET);
    const dealer = this.#missiles[kind];
    if (dealer.version === version) return dealer.sheet.columns;
    const count = dealer.held ? missiles.kind.subarray(0, missiles.count).filter((other) => other === kind).length : 0;
    dealer.next(count, missiles.count).choose(missiles, missiles.count, missiles.kind, -1, kind);
    this.#time = values.time;
    dealer.sheet.aroundFill = this.#setTime;
    dealer.version = version;
    crowd.beforeChange = this.beforeChange;
    return dealer.sheet.columns;
  }
}
