# Shielder: it wraps itself and its allies in a barrier that soaks up damage.
format: 1
name: shielder
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
statuses:
  barrier: { seconds: 6s, absorb: 40, data: { color: "#62c8ff" } }
skills:
  ward:
    every: 4s
    target: self
    do: { area: { radius: 40, seconds: 0.3s, affects: allies, do: { status: barrier } } }
    data: { color: "#62c8ff" }
enemyDefaults: { radius: 3, speed: 12, respawn: 4s }
enemies:
  warden: { hp: 80, skills: [ward], data: { figure: acolyte, color: "#62c8ff" } }
  soldier: { hp: 60, behavior: melee, aggro: always, attackRange: 9, damage: 4, data: { figure: sentry } }
spawns:
  - { enemy: warden, x: 100, y: 0 }
  - { enemy: soldier, x: 85, y: 0, count: 3, area: [5, 20] }
