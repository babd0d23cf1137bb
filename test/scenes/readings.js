// @ts-nocheck: tests carry no types, though a checked script imports this one.

/** Picks entries from columns, in id order. */
function entriesOf(columns, names) {
  const entryAt = (_, at) => Object.fromEntries(names.map((name) => [name, columns[name][at]]));
  return Array.from({ length: columns.count }, entryAt).sort((a, b) => a.id - b.id);
}

/** All that the first release let a game read of a world, as it comes back from JSON. */
export function readingsOf(world) {
  const missile = ['id', 'type', 'x', 'y', 'radius', 'damage'];
  const enemies = world.ids().map((id) => {
    const { threat, timers, immune, leash, wanderRadius, evictionRank } = world.explain(id);
    const threats = threat.map((entry) => [entry.player, entry.threat]);
    return { ...world.enemy(id), threats, timers, immune, leash, wanderRadius, evictionRank };
  });
  const readings = {
    enemies,
    players: world.players().map((id) => world.player(id)),
    columns: entriesOf(world.columns, ['id', 'type', 'prevX', 'prevY', 'radius', 'flash', 'windup', 'flags']),
    shots: entriesOf(world.shots, [...missile, 'prevX', 'prevY']),
    shockwaves: entriesOf(world.shockwaves, missile),
    pool: world.pool,
  };
  return JSON.parse(JSON.stringify(readings));
}
