# Wand: a weapon that fires by itself at the nearest foe.
format: 1
name: wand
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [wand] }
skills:
  wand:
    every: 0.5s
    range: 80
    do: { shot: { speed: 140, factor: 100%, radius: 1, lifetime: 1s, aim: ahead } }
    data: { color: "#62c8ff" }
enemies:
  rat: { hp: 20, radius: 3, speed: 18, damage: 2, respawn: 3s, data: { figure: rat, color: "#c9a58f" } }
spawns:
  - { enemy: rat, x: 80, y: 0, count: 8, area: [25, 50] }
