import type { LevelProblem, Moves } from '../../pack/level.js';
import type { PackTables, SpawnPoint } from '../../pack/tables.js';
import type { Place, Spot } from '../../pack/values.js';
import { length } from '../angles.js';
import type { CrowdMemory } from '../crowd/memory.js';
import type { MoveReport } from '../crowd/report.js';
import { openTerrain } from '../open-terrain.js';
import type { Crossing, Ground, Level, Terrain, TerrainFactory, TerrainHost } from '../terrain.js';
import { AirGround } from './air-ground.js';
import { collideWithMesh } from './collision.js';
import { buildMesh, describeStray, type Mesh } from './mesh.js';
import { JUMP, LEEWAY, MeshState } from './mesh-state.js';
import { limitPlayerMove } from './player-moves.js';
import { createFooting, NOWHERE } from './walk.js';
import { WalkGround } from './walk-ground.js';

/** In agent radii: wide bodies are routed in classes this far apart, and any beyond the widest as that. */
const WIDTH_STEP = 0.5;
const WIDEST = 32;

const near = createFooting();

/** A level with a navigation mesh. All that it holds follows from the pack and `values.regions`. */
class MeshTerrain extends WalkGround implements Terrain, Level {
  readonly walls = undefined;
  readonly level = this;
  readonly hasGaps = true;
  readonly height: number;
  readonly box: readonly number[];
  readonly fenceRoom: number;
  readonly crossings: readonly Crossing[];
  readonly #air: Ground;
  readonly #open: Ground;
  readonly #wide = new Map<number, Ground>();

  constructor(
    private readonly mesh: Mesh,
    { bounds, player }: PackTables,
    private readonly host: TerrainHost,
  ) {
    super(bounds, new MeshState(mesh), () => host.playerPlaces() ?? [this.#settled(player.start)]);
    this.height = mesh.agent.height;
    this.box = mesh.surface.box;
    this.fenceRoom = mesh.fences.length;
    this.crossings = mesh.graph.crossings;
    this.#air = new AirGround(bounds, this.state, this.origins);
    this.#open = { ...openTerrain(bounds), settle: (point) => this.settle(point) };
    this.restoreDoors();
  }

  #settled({ x, y, z }: Spot): Spot {
    const place = { x, y, z };
    this.settle(place);
    return place;
  }

  groundFor(moves: Moves, radius: number): Ground {
    if (moves !== 'walk') return moves === 'fly' ? this.#air : this.#open;
    const own = this.mesh.agent.radius;
    const width = Math.min(WIDEST, Math.round((2 * (radius - own)) / own / WIDTH_STEP) * WIDTH_STEP) * own;
    if (width <= 0) return this;
    const wide = this.#wide.get(width) ?? new WalkGround(this.bounds, this.state, this.origins, width);
    this.#wide.set(width, wide);
    return wide;
  }

  collide(slots: CrowdMemory, count: number, dt: number, report: MoveReport): void {
    collideWithMesh(this.state, slots, count, dt, report);
  }

  sight(fromX: number, fromY: number, toX: number, toY: number, fromZ?: number, toZ?: number): number {
    return this.state.sight(fromX, fromY, toX, toY, fromZ, toZ);
  }

  limitMove(from: Place, to: Place): void {
    limitPlayerMove(this.state, from, to);
  }

  footing(x: number, y: number, z: number): number {
    const { walker } = this.state;
    const { climb, height } = this.mesh.agent;
    const above = Math.max(climb, height / 2);
    const floor = this.state.floorBelow(x, y, z + above, above + JUMP * height);
    const polygon = walker.locate(x, y, floor ?? z, above);
    if (polygon !== NOWHERE) return walker.surface.heightAt(polygon, x, y);
    if (floor !== undefined) return floor;
    // A baked mesh has no floor in the strip along its walls.
    const place = { x, y, z: z - (JUMP * height) / 2 };
    const isBeside =
      walker.nearest(place, JUMP * height, near) && length(near.x - x, near.y - y) <= LEEWAY * this.mesh.agent.radius;
    return isBeside && near.z <= z + above && near.z >= z - JUMP * height ? near.z : z;
  }

  heightNear(x: number, y: number, z: number): number {
    const { walker } = this.state;
    if (walker.nearest({ x, y, z }, LEEWAY * this.mesh.agent.radius, near)) return near.z;
    const polygon = walker.locate(x, y, z);
    if (polygon !== NOWHERE) return walker.surface.heightAt(polygon, x, y);
    return walker.nearest({ x, y, z }, Infinity, near) ? near.z : z;
  }

  onOneStorey(x: number, y: number, z: number, otherX: number, otherY: number, otherZ: number): boolean {
    if (Math.abs(otherZ - z) < this.height) return true;
    // It is traced from the other place, which is a body's and so more surely on the surface.
    const clear = this.clearShare(otherX, otherY, x, y, otherZ);
    const left = (1 - clear) * length(otherX - x, otherY - y);
    return left <= this.resolution && Math.abs(this.state.walker.end.z - z) < this.height;
  }

  describeStray(spawn: SpawnPoint): string | undefined {
    return describeStray(this.state.walker, this.mesh.agent, spawn);
  }

  isBlocked(region: string): boolean {
    const changed = this.host.values.regions.find(([name]) => name === region);
    return changed?.[1] ?? this.mesh.regions.get(region)?.blocked ?? false;
  }

  setBlocked(region: string, blocked: boolean): void {
    const { values } = this.host;
    values.regions = values.regions.filter(([name]) => name !== region);
    if (blocked !== this.isBlocked(region)) values.regions.push([region, blocked]);
    this.restoreDoors();
  }

  restoreDoors(): void {
    const { values } = this.host;
    // A save may come from a pack with other regions.
    values.regions = values.regions.filter(([name]) => this.mesh.regions.has(name));
    this.state.setDoors((name) => this.isBlocked(name));
  }
}

/** By a pack's `navmesh`. It is built as the pack is checked or, for a compiled pack, by its first world. */
const meshes = new WeakMap<object, Mesh>();

/** Builds a pack's mesh, and returns all that is wrong with it. */
export function checkMesh(pack: Parameters<typeof buildMesh>[0]): LevelProblem[] {
  const problems: LevelProblem[] = [];
  const mesh = buildMesh(pack, problems);
  if (mesh) meshes.set(pack.navmesh as object, mesh);
  return problems;
}

/** The mesh of a pack that has one. */
export function meshOf(pack: PackTables): Mesh {
  if (!meshes.has(pack.navmesh as object)) checkMesh(pack);
  return meshes.get(pack.navmesh as object) as Mesh;
}

export const meshTerrain: TerrainFactory = (pack, host) => new MeshTerrain(meshOf(pack), pack, host);
