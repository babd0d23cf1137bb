# Orbit: three blades circle the player, and knock back whatever they cut.
format: 1
name: orbit
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [blades] }
skills:
  blades:
    every: 2s
    target: self
    do:
      shot: { orbit: 16, count: 3, aim: fixed, speed: 50.3, lifetime: 2s, radius: 3, factor: 100%, onHit: { push: 4 } }
    data: { color: "#c9f658", figure: blade }
enemies:
  rat: { hp: 20, radius: 3, speed: 18, damage: 2, respawn: 3s, data: { figure: rat, color: "#c9a58f" } }
spawns:
  - { enemy: rat, x: 80, y: 0, count: 12, area: [25, 50] }
