# Charm: for four seconds, whoever the player's kiss hits fights its own kind.
format: 1
name: charm
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [kiss] }
statuses:
  charmed: { seconds: 4s, faction: players, data: { color: "#ff8fb8" } }
skills:
  kiss:
    every: 5s
    range: 80
    do: { shot: { speed: 120, radius: 1.5, homing: true, onHit: { status: charmed } } }
    data: { color: "#ff8fb8" }
enemies:
  thug:
    hp: 90
    radius: 4
    speed: 14
    behavior: melee
    aggro: always
    attackRange: 11
    damage: 6
    data: { color: "#d9873b" }
spawns: [{ enemy: thug, x: 100, y: 0, count: 3, area: [10, 25] }]
