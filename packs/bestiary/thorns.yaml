# Thorned elite: an affix makes any type larger and tougher, and sends half of each hit back.
format: 1
name: thorns
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
statuses:
  thorns: { reflect: 50%, data: { color: "#ffd75e" } }
affixes:
  thorned:
    size: 150%
    scaling: { hp: 300%, xp: 500% }
    reactions: [{ on: spawn, do: { status: { kind: thorns, to: self } } }]
    data: { color: "#ffd75e" }
enemies:
  beetle: { hp: 40, radius: 3, speed: 14, damage: 3, xp: 5, respawn: 3s }
spawns:
  - { enemy: beetle, x: 70, y: 0, affixes: { thorned: 100% } }
  - { enemy: beetle, x: 100, y: 0, count: 3, area: [10, 40] }
