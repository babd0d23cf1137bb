# Poison trail: a slug leaves puddles behind it, whose poison stacks three times.
format: 1
name: poison-trail
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
statuses:
  poison: { seconds: 3s, perSecond: 2, element: poison, stacks: 3, data: { color: "#a5e85c" } }
skills:
  ooze:
    every: 0.5s
    target: self
    do: { area: { radius: 6, seconds: 6s, every: 0.5s, do: { status: poison } } }
    data: { color: "#a5e85c" }
enemies:
  slug: { hp: 200, radius: 4, speed: 16, skills: [ooze], data: { figure: slime, color: "#a5e85c" } }
spawns:
  - { enemy: slug, x: 90, y: 0 }
