# Puller: its hook drags you to its feet. Your game moves the player when `pushed` arrives.
format: 1
name: puller
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  hook:
    every: 3s
    minRange: 25
    range: 100
    telegraph: 0.8s
    do:
      area: { shape: line, length: 100, width: 6, do: [{ damage: 5 }, { push: { distance: -100, seconds: 0.3s } }] }
enemies:
  butcher:
    hp: 300
    radius: 5
    speed: 8
    behavior: melee
    aggro: always
    attackRange: 12
    damage: 15
    skills: [hook]
    data: { figure: thug, color: "#d9534f" }
spawns: [{ enemy: butcher, x: 90, y: 0 }]
