# Escort: three drones keep by their queen as she patrols, and fall when she does.
format: 1
name: escort
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
enemyDefaults: { behavior: melee, aggro: aggressive, aggroRange: 25, attackRange: 10 }
enemies:
  queen:
    hp: 120
    radius: 5
    speed: 25
    damage: 6
    respawn: 4s
    reactions: [{ on: spawn, do: { summon: { enemy: drone, count: 3, follow: true } } }]
    data: { figure: bee, color: "#ff8a3d" }
  drone: { hp: 30, radius: 2.5, speed: 45, damage: 2, data: { figure: bee } }
spawns:
  - { enemy: queen, x: 60, y: -50, patrol: [[60, -50], [60, 50], [110, 0]] }
