# Boss: three phases with skills of their own, and it enrages if the fight lasts a minute.
format: 1
name: boss
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  volley: { every: 2s, telegraph: 0.5s, do: { shot: { count: 5, spread: 0.25, speed: 60, damage: 6, radius: 1.2, lifetime: 2s } } }
  cleave: { every: 4s, range: 45, telegraph: 1s, do: { area: { shape: cone, radius: 50, angle: 1.8, do: { damage: 25 } } } }
  guards: { every: 6s, do: { summon: { enemy: bonelet, count: 2, max: 4 } } }
  meteor: { every: 3s, telegraph: 1.2s, do: { area: { at: target, radius: 16, do: { damage: 30 } } } }
enemies:
  king:
    hp: 600
    radius: 7
    speed: 18
    behavior: boss
    keepDistance: [0, 30]
    statusImmune: true
    skills: [volley]
    phases:
      - { below: 66%, skills: [cleave, guards] }
      - { below: 33%, speed: 30, skills: [meteor, cleave, volley] }
    reactions: [{ when: { after: 60s }, do: { enrage: { speed: 150%, damage: 300% }, signal: enraged } }]
    data: { color: "#5ad1e6" }
  bonelet: { hp: 12, radius: 2.5, speed: 30, damage: 2, data: { color: "#b8d8de" } }
spawns: [{ enemy: king, x: 80, y: 0 }]
