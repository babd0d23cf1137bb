# Necromancer: it raises up to six skeletons, who crumble when it dies.
format: 1
name: necromancer
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  raise:
    every: 3s
    telegraph: 1s
    when: { addsBelow: 6 }
    do: { summon: { enemy: skeleton, count: 2, max: 6, dieWithSummoner: true } }
    data: { color: "#a678e8" }
enemies:
  necromancer:
    hp: 150
    radius: 4
    speed: 20
    behavior: sniper_mobile
    keepDistance: [50, 70]
    skills: [raise]
    data: { figure: hexer, color: "#a678e8" }
  skeleton: { hp: 20, radius: 2.5, speed: 28, damage: 2, data: { figure: bonelet, color: "#e8e2d0" } }
spawns:
  - { enemy: necromancer, x: 80, y: 0 }
