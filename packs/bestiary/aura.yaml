# Aura: a ring of heat follows the player, and hurts all inside it twice a second.
format: 1
name: aura
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [aura] }
skills:
  aura:
    every: 1s
    target: self
    do: { area: { radius: 22, seconds: 1s, every: 0.5s, follow: true, do: { damage: { factor: 50%, element: fire } } } }
    data: { color: "#ffd75e" }
enemies:
  rat: { hp: 20, radius: 3, speed: 18, damage: 2, respawn: 3s, data: { figure: rat, color: "#c9a58f" } }
spawns:
  - { enemy: rat, x: 80, y: 0, count: 16, area: [25, 50] }
