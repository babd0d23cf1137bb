# Piercing shot: a spear passes through three foes, and stops in the fourth.
format: 1
name: piercing
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [spear] }
skills:
  spear:
    every: 1s
    range: 90
    do: { shot: { speed: 160, factor: 200%, radius: 2, lifetime: 1s, pierce: 3 } }
    data: { color: "#ffffff" }
enemies:
  rat: { hp: 20, radius: 3, speed: 18, damage: 2, respawn: 3s, data: { figure: rat, color: "#c9a58f" } }
spawns:
  - { enemy: rat, x: 80, y: 0, count: 24, area: [25, 50] }
