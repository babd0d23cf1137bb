import type { Enemy, Pack, Player, PlayerId, World } from 'mobwright';

/** The plain data of a pack that drawing reads. */
export type DrawnPack = Pick<Pack, 'tickRate' | 'types' | 'skills' | 'statuses' | 'affixes' | 'factions'>;

/** What drawing reads of a world. A `World` is one, and so is a `CopiedWorld`. */
export interface DrawnWorld
  extends Pick<
    World,
    'time' | 'count' | 'columns' | 'shots' | 'shockwaves' | 'areas' | 'enemy' | 'player' | 'players'
  > {
  readonly pack: DrawnPack;
}

/** One moment of a world as plain data, which a worker can send to the page. */
export interface WorldCopy extends Pick<World, 'time' | 'columns' | 'shots' | 'shockwaves' | 'areas'> {
  readonly enemies: Map<number, Enemy>;
  readonly players: Map<PlayerId, Player>;
}

const MOST_STATUSES = 12;

export const copyPack = ({ tickRate, types, skills, statuses, affixes, factions }: Pack): DrawnPack => ({
  tickRate,
  types,
  skills,
  statuses,
  affixes,
  factions,
});

/** Cuts each column to the entries in use, since a message would carry all of its buffer. */
function copyColumns<Columns extends { count: number }>(columns: Columns): Columns {
  const copy = {} as Columns;
  for (const name in columns) {
    const column = columns[name];
    copy[name] = ArrayBuffer.isView(column)
      ? ((column as unknown as Uint8Array).slice(0, columns.count) as never)
      : column;
  }
  return copy;
}

/** Leaves out what is never drawn, and what a pack could make large enough to stall the page that receives it. */
function trimmed<Body extends Enemy | Player>(body: Body): Body {
  return { ...body, data: {}, statuses: body.statuses.slice(0, MOST_STATUSES) };
}

export function copyWorld(world: World): WorldCopy {
  return {
    time: world.time,
    columns: copyColumns(world.columns),
    shots: copyColumns(world.shots),
    shockwaves: copyColumns(world.shockwaves),
    areas: copyColumns(world.areas),
    enemies: new Map(world.ids().map((id) => [id, trimmed(world.enemy(id) as Enemy)])),
    players: new Map(world.players().map((id) => [id, trimmed(world.player(id) as Player)])),
  };
}

/** Shows the latest copy of a world that runs elsewhere. */
export class CopiedWorld implements DrawnWorld {
  constructor(
    readonly pack: DrawnPack,
    public copy: WorldCopy,
  ) {}

  get time(): number {
    return this.copy.time;
  }

  get count(): number {
    return this.copy.columns.count;
  }

  get columns(): World['columns'] {
    return this.copy.columns;
  }

  get shots(): World['shots'] {
    return this.copy.shots;
  }

  get shockwaves(): World['shockwaves'] {
    return this.copy.shockwaves;
  }

  get areas(): World['areas'] {
    return this.copy.areas;
  }

  enemy(id: number): Enemy | undefined {
    return this.copy.enemies.get(id);
  }

  player(id: PlayerId): Player | undefined {
    return this.copy.players.get(id);
  }

  players(): PlayerId[] {
    return [...this.copy.players.keys()];
  }
}
