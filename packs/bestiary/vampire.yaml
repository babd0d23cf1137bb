# Vampire: it blinks behind you, and its bite heals it by as much as it takes.
format: 1
name: vampire
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  bite: { every: 1.5s, range: 10, telegraph: 0.3s, do: { damage: { amount: 12, drain: 100% } } }
  stalk: { every: 4s, minRange: 30, range: 120, do: { blink: { to: behind } } }
enemies:
  vampire:
    hp: 200
    radius: 4
    speed: 15
    skills: [bite, stalk]
    resist: { holy: -100% }
    data: { figure: robber, color: "#e0405a" }
spawns:
  - { enemy: vampire, x: 110, y: 0 }
