export type { BehaviorSource } from './content/behaviors.js';
export type { EffectSource } from './content/custom-effects.js';
export type { EnemySource, Pack, PackOptions, PackSource, Problem, SpawnSource } from './content/index.js';
export { defineBehavior, defineEffect, definePack, PackError } from './content/index.js';
export type { PackType } from './content/pack.js';
export type { FilledSource } from './content/source.js';
export type { Command } from './sim/api/commands.js';
export { ArgumentError, SnapshotError } from './sim/api/errors.js';
export type * from './sim/api/events.js';
export type * from './sim/api/instances.js';
export type * from './sim/api/options.js';
export type { RestoreOptions, RestoreResult } from './sim/api/saves.js';
export type { AnySystem, SystemContext, SystemOf } from './sim/api/systems.js';
export * from './sim/api/views.js';
export { createWorld, restoreWorld } from './sim/create-world.js';
export type * from './sim/pack/abilities.js';
export { aspdOfInterval } from './sim/pack/aspd.js';
export type * from './sim/pack/behavior.js';
export type {
  CustomEffect,
  CustomEffectContext,
  Effect,
  EffectKind,
  EffectsSource,
  Participant,
} from './sim/pack/effects.js';
export type * from './sim/pack/enemy-type.js';
export type { Agent, Link, Moves, NavMesh } from './sim/pack/level.js';
export { LIMITS } from './sim/pack/limits.js';
export type { Conditions, Skill, SkillReach, Trigger } from './sim/pack/skills.js';
export type { StatusType } from './sim/pack/statuses.js';
export type * from './sim/pack/tables.js';
export type * from './sim/pack/values.js';
export { defineSystem, type System, type SystemSource } from './sim/systems.js';
export type { WaveControls } from './sim/wave-controls.js';
export type { World } from './sim/world.js';
