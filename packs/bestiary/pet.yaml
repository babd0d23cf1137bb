# Pet: a hound follows the player, and fights what the player fights or is hit by.
format: 1
name: pet
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [whistle] }
skills:
  whistle: { every: 1s, target: self, when: { addsBelow: 1 }, do: { summon: { enemy: hound, max: 1 } } }
enemies:
  hound:
    hp: 80
    radius: 3
    speed: 70
    behavior: melee
    attackRange: 9
    attackInterval: 0.5s
    damage: 10
    data: { figure: hopper, color: "#5cf2c4" }
  rat: { hp: 30, radius: 3, speed: 18, damage: 2, xp: 3, respawn: 3s, data: { color: "#c9a58f" } }
spawns:
  - { enemy: rat, x: 80, y: 0, count: 4, area: [20, 50] }
