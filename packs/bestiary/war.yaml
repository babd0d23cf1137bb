# Two packs at war: beetles and bees fight each other, and neither minds the player.
format: 1
name: war
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
factions:
  burrow: { foes: [hive] }
  hive: {}
enemyDefaults: { radius: 3, behavior: melee, aggro: always, attackRange: 9, respawn: 5s }
enemies:
  beetle: { faction: burrow, hp: 60, speed: 16, damage: [5, 9] }
  bee: { faction: hive, hp: 30, speed: 32, damage: [3, 7], attackInterval: 0.6s }
spawns:
  - { enemy: beetle, x: -60, y: -30, count: 10, area: [15, 25] }
  - { enemy: bee, x: 70, y: -30, count: 13, area: [15, 25] }
