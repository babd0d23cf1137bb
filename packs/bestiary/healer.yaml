# Healer: it hangs back, and mends whichever ally is hurt worst.
format: 1
name: healer
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  mend:
    every: 2s
    range: 80
    target: weakest-ally
    telegraph: 0.5s
    do: { heal: 25% }
    data: { color: "#5cf2c4" }
enemyDefaults: { radius: 3, speed: 20, respawn: 4s }
enemies:
  priest:
    hp: 60
    behavior: sniper_mobile
    keepDistance: [45, 60]
    skills: [mend]
    data: { figure: acolyte, color: "#6fd08c" }
  thug: { hp: 160, behavior: melee, aggro: always, attackRange: 9, damage: 5, data: { color: "#d9873b" } }
spawns:
  - { enemy: priest, x: 90, y: 0 }
  - { enemy: thug, x: 60, y: 0, count: 2, area: [5, 20] }
