# Chain lightning: it leaps from foe to foe four times, and stuns each for a moment.
format: 1
name: chain
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40, skills: [lightning] }
skills:
  lightning:
    every: 1.2s
    range: 70
    do:
      shot: { speed: 300, factor: 100%, lifetime: 0.6s, bounce: 4, onHit: { status: { kind: stun, seconds: 0.4s } } }
    data: { color: "#a78bff" }
enemies:
  rat: { hp: 20, radius: 3, speed: 18, damage: 2, respawn: 3s, data: { figure: rat, color: "#c9a58f" } }
spawns:
  - { enemy: rat, x: 80, y: 0, count: 12, area: [25, 50] }
