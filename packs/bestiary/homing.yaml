# Homing shots: they fan out and curve back, but turn too slowly to catch a late dodge.
format: 1
name: homing
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  seekers:
    every: 3s
    do: { shot: { count: 4, spread: 0.9, speed: 45, homing: 1.8, damage: 8, radius: 1.2, lifetime: 4s } }
    data: { color: "#ffd75e" }
enemies:
  gunship:
    hp: 400
    radius: 5
    behavior: sniper_fixed
    skills: [seekers]
    data: { figure: gunship, color: "#ffb703" }
spawns:
  - { enemy: gunship, x: 90, y: 0 }
