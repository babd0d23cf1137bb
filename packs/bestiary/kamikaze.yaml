# Kamikaze: it runs at you, stops to light its fuse, and blows up.
format: 1
name: kamikaze
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  detonate:
    every: 0.1s
    range: 12
    telegraph: 0.6s
    do:
      - area: { radius: 24, do: [{ damage: 40 }, { push: 10 }] }
      - die: true
enemies:
  bomber: { hp: 30, radius: 3, speed: 45, respawn: 2s, skills: [detonate], data: { figure: pulsar, color: "#ff8a3d" } }
spawns:
  - { enemy: bomber, x: 90, y: 0 }
