# Frost mage: its slow cast freezes the ground where you stood, unless you hit it first.
format: 1
name: frost-mage
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
statuses:
  frozen: { seconds: 1.5s, prevents: [move, attack, skills], data: { color: "#9fe6ff" } }
skills:
  blizzard:
    every: 3s
    range: 100
    telegraph: 1.5s
    interruptible: true
    do: { area: { at: target, radius: 18, do: [{ damage: { amount: 15, element: cold } }, { status: frozen }] } }
    data: { color: "#9fe6ff" }
enemies:
  mage:
    hp: 200
    radius: 4
    speed: 20
    behavior: sniper_mobile
    keepDistance: [50, 70]
    resist: { cold: 100%, fire: -50% }
    skills: [blizzard]
    data: { figure: hexer, color: "#62c8ff" }
spawns: [{ enemy: mage, x: 70, y: 0 }]
