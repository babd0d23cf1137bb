# Egg: break it within five seconds, or four hatchlings come out.
format: 1
name: egg
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  hatch:
    every: 4s
    target: self
    telegraph: 1s
    do: [{ summon: { enemy: hatchling, count: 4, rewards: true } }, { die: true }]
enemies:
  egg: { hp: 50, radius: 5, respawn: 6s, skills: [hatch], data: { figure: slime, color: "#f4ecd8" } }
  hatchling: { hp: 12, radius: 2, speed: 40, damage: 2, xp: 2, lifetime: 20s, data: { figure: bee } }
spawns:
  - { enemy: egg, x: 70, y: 0 }
