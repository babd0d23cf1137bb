# Turret: it is on the players' side, so it shoots the horde, and the horde fights back.
format: 1
name: turret
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  cannon: { every: 0.6s, range: 70, do: { shot: { speed: 150, damage: 10, radius: 1, lifetime: 0.6s, aim: ahead } } }
enemies:
  turret:
    hp: 200
    radius: 4
    faction: players
    behavior: sniper_fixed
    skills: [cannon]
    data: { figure: turret, color: "#5cf2c4" }
  rat: { hp: 20, radius: 3, speed: 18, damage: 2, respawn: 3s, data: { color: "#c9a58f" } }
spawns:
  - { enemy: turret, x: 25, y: 0 }
  - { enemy: rat, x: 110, y: 0, count: 8, area: [20, 50] }
