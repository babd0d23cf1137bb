# Sweeping laser: a beam starts where you stood, and swings through half a turn.
format: 1
name: laser
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  beam:
    every: 4s
    range: 120
    telegraph: 1s
    do: { area: { shape: line, length: 120, width: 5, seconds: 3s, sweep: 1.05, follow: true, do: { damage: 25 } } }
    data: { color: "#ff5c7c" }
enemies:
  sentinel: { hp: 400, radius: 5, behavior: sniper_fixed, skills: [beam], data: { figure: sentinel, color: "#e0e1ff" } }
spawns:
  - { enemy: sentinel, x: 70, y: 0 }
