// The commands that put statuses on, and that run skills and effects.

import * as skills from '../ai/player-skills.js';
import {
  checkAmount,
  checkCoordinate,
  checkEnemyId,
  checkFinite,
  checkKeys,
  checkName,
  checkSpot,
  checkText,
  optional,
  refuse,
} from '../api/checks.js';
import type { CastResult, CastTarget, PerformOptions, StatusEffect } from '../api/options.js';
import { NO_TYPE } from '../api/views.js';
import { livingRow, placeOf, rowOf, zOf } from '../bodies/combatant.js';
import { areFoes, factionOf } from '../bodies/factions.js';
import { nearestFoe } from '../bodies/foes.js';
import { isOnStorey, wishedSpot } from '../bodies/footing.js';
import type { StatusRules } from '../bodies/kits.js';
import * as statuses from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { contextAt, contextOf } from '../effects/context.js';
import { runEffects } from '../effects/run.js';
import type { EffectsSource } from '../pack/effects.js';
import type { PlayerId, Spot } from '../pack/values.js';
import { copyPlain } from '../save/plain.js';
import { pointAround } from '../space/shapes.js';
import { NOBODY, Side } from '../state/rows.js';
import { emit } from '../state/state.js';
import { checkWish, knownFaction, presentPlayer, readByPack, rowOfEnemy, sourceOf } from './known.js';

const STATUS_KEYS = ['kind', 'seconds', 'factor', 'perSecond', 'stacks', 'by'];
/** The number that each ready-made status needs besides `seconds`. It ignores the other. */
const NEEDED: Readonly<Record<string, string>> = { slow: 'factor', burn: 'perSecond' };

function knownStatus({ rules }: WorldState, kind: unknown): StatusRules {
  if (!rules.statuses.has(kind as string)) checkName(kind, 'kind', [...rules.statuses.keys()]);
  return rules.statuses.get(kind as string) as StatusRules;
}

function giveStatus(state: WorldState, row: number, effect: StatusEffect): boolean {
  const { id: kind, builtIn } = knownStatus(state, checkKeys(effect, STATUS_KEYS, 'the status').kind);
  const number = (name: 'seconds' | 'factor' | 'perSecond', check: typeof checkAmount): number | undefined => {
    if (!builtIn) return optional(effect[name], name, check);
    return name === 'seconds' || name === NEEDED[kind] ? check(effect[name], name) : undefined;
  };
  const { stacks } = effect;
  const request = {
    kind,
    seconds: number('seconds', checkAmount),
    factor: number('factor', checkFinite),
    perSecond: number('perSecond', checkFinite),
    stacks,
  };
  if (builtIn && (request.factor ?? 1) > 1) refuse('factor', 'from 0 to 1', request.factor);
  if (stacks !== undefined && !(Number.isInteger(stacks) && stacks > 0))
    refuse('stacks', 'a whole number above 0', stacks);
  const source = sourceOf(state, effect.by);
  if (row < 0) return false;
  // A player's own status helps an ally, and so it may not hurt one.
  const ally = source !== NOBODY && !areFoes(state, rowOf(state, source), row);
  if (ally && (request.perSecond ?? knownStatus(state, kind).perSecond) > 0 && state.rows.id[row] !== source)
    return false;
  return statuses.applyStatus(state, row, request, { source, credit: source, skill: -1 }, !ally);
}

function takeStatus(state: WorldState, row: number, kind: string | undefined): void {
  if (kind !== undefined) knownStatus(state, kind);
  if (row >= 0) statuses.endStatuses(state, row, (status) => kind === undefined || status.kind === kind);
}

export function applyStatus(state: WorldState, id: number, effect: StatusEffect): boolean {
  return giveStatus(state, rowOfEnemy(state, id), effect);
}

export function clearStatus(state: WorldState, id: number, kind?: string): void {
  takeStatus(state, rowOfEnemy(state, id), kind);
}

export function applyPlayerStatus(state: WorldState, player: PlayerId, effect: StatusEffect): boolean {
  return giveStatus(state, presentPlayer(state, player, 'player').row, effect);
}

export function clearPlayerStatus(state: WorldState, player: PlayerId, kind?: string): void {
  takeStatus(state, presentPlayer(state, player, 'player').row, kind);
}

function checkCastTarget(state: WorldState, caster: number, at: CastTarget): number | Spot {
  const { x, y, z, target, player } = checkKeys(
    at,
    ['x', 'y', 'z', 'target', 'player'],
    'the target',
  ) as Partial<Spot> & {
    target?: number;
    player?: PlayerId;
  };
  if (x !== undefined || y !== undefined || (target ?? player) === undefined)
    return checkWish(state, { x, y, z }, zOf(state, caster));
  return target === undefined
    ? presentPlayer(state, player, 'player').row
    : livingRow(state, checkEnemyId(target, 'target'));
}

export function cast(state: WorldState, player: PlayerId, skill: string, at?: CastTarget): CastResult {
  const caster = presentPlayer(state, player, 'player');
  return skills.cast(
    state,
    caster,
    checkText(skill, 'skill'),
    at === undefined ? undefined : checkCastTarget(state, caster.row, at),
  );
}

export function perform(state: WorldState, source: EffectsSource, options: PerformOptions): void {
  const { aim, by } = checkKeys(options, ['x', 'y', 'z', 'aim', 'by', 'faction'], 'options');
  const player = rowOf(state, sourceOf(state, by));
  const from = checkWish(state, options, player < 0 ? 0 : zOf(state, player));
  const aimed =
    typeof aim === 'number'
      ? { ...from, ...pointAround(from, checkCoordinate(aim, 'aim'), 1) }
      : aim === undefined
        ? aim
        : wishedSpot(state, checkSpot(aim, 'aim'), from.z ?? 0);
  const usual = player >= 0 ? factionOf(state, player) : by === undefined ? Side.enemies : Side.players;
  const faction = knownFaction(state, options.faction) ?? usual;
  const effects = readByPack(() => state.pack.readEffects(source));
  const nobody = { source: NOBODY, credit: NOBODY, skill: -1, type: NO_TYPE, power: 1, damage: 0 };
  const actor = { ...(player < 0 ? nobody : contextOf(state, player, -1, NOBODY, 0, 0, 0)), faction };
  // Its target is the foe nearest to where it is aimed.
  const near = aimed && typeof aim === 'object' ? aimed : from;
  const target = nearestFoe(
    state,
    faction,
    near.x,
    near.y,
    undefined,
    (foe) => foe !== player && isOnStorey(state, foe, near.x, near.y, near.z),
  );
  runEffects(
    state,
    effects,
    contextAt(state, actor, from, target, aimed ?? (target < 0 ? from : placeOf(state, target))),
  );
}

export function signal(state: WorldState, name: string, data?: unknown): void {
  emit(state, 'signalled', {
    id: NOBODY,
    name: checkText(name, 'name'),
    ...(data !== undefined && { data: copyPlain(data, 'data') }),
  });
}
