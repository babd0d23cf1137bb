# Mimic: a harmless mushroom, until somebody hits it.
format: 1
name: mimic
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
enemies:
  mushroom:
    hp: 100
    radius: 4
    aggro: never
    respawn: 3s
    reactions: [{ on: hit, do: { transform: { enemy: mimic, hp: 100% } } }]
  mimic:
    hp: 150
    radius: 5
    speed: 45
    behavior: melee
    aggro: always
    attackRange: 11
    damage: [10, 16]
    respawn: 3s
    data: { figure: mushroom, color: "#b04cff" }
spawns:
  - { enemy: mushroom, x: 50, y: 0 }
