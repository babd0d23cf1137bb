# A ten-minute survivors-style run. Running away never thins the crowd: stragglers are leashed back.
# The waves assume a game that adds its own weapons to the player's one.
format: 1
name: arena
tickRate: 60
bounds: { minX: -2000, minY: -2000, maxX: 2000, maxY: 2000 }

pool: { capacity: 100, overflow: evict-oldest }
# 1.5 times the 500 units that a minimap shows, so nobody sees a straggler vanish.
leash: { distance: 750, ring: [80, 120] }

player: { hp: 100, radius: 1.5, speed: 80, damage: 10, attackRange: 60, attackInterval: 0.5s }

enemies:
  FODDER_BASIC:
    {
      name: Drone,
      tier: FODDER,
      behavior: chase,
      hp: 20,
      speed: 17,
      damage: 5,
      radius: 1.5,
      xp: 12,
      weight: 100,
      data: { color: "#f2545b", meshScale: [3, 3, 3] },
    }
  FODDER_TANK:
    {
      name: Tank Drone,
      tier: FODDER,
      behavior: chase,
      hp: 40,
      speed: 12,
      damage: 5,
      radius: 2,
      xp: 15,
      weight: 60,
      data: { color: "#b23a48", meshScale: [4, 4, 4] },
    }
  FODDER_SWARM:
    {
      name: Swarm Scout,
      tier: FODDER,
      behavior: sweep,
      hp: 8,
      speed: 35,
      damage: 3,
      radius: 0.75,
      xp: 5,
      weight: 40,
      lifetime: [10s, 15s],
      group: { size: [3, 5], spacing: 5 },
      data: { color: "#ffd166", meshScale: [1.5, 1.5, 1.5] },
    }
  SHOCKWAVE_BLOB:
    {
      name: Shockwave Blob,
      tier: SKIRMISHER,
      behavior: shockwave,
      hp: 15,
      speed: 8,
      damage: 5,
      radius: 2.5,
      xp: 20,
      weight: 30,
      shockwave: { every: 3.5s, radius: 15, damage: 8, duration: 0.5s },
      data: { color: "#9b5de5", meshScale: [5, 5, 5] },
    }
  SNIPER_MOBILE:
    {
      name: Mobile Sniper,
      tier: SKIRMISHER,
      behavior: sniper_mobile,
      hp: 25,
      speed: 20,
      damage: 0,
      radius: 1.5,
      xp: 25,
      weight: 25,
      keepDistance: [30, 40],
      shot: { every: 2s, speed: 80, damage: 10, range: 120 },
      data: { color: "#4cc9f0", meshScale: [3, 3, 3] },
    }
  SNIPER_FIXED:
    {
      name: Fixed Turret,
      tier: ASSAULT,
      behavior: sniper_fixed,
      hp: 10,
      speed: 0,
      damage: 0,
      radius: 1.5,
      xp: 30,
      weight: 10,
      spawnRing: [150, 200],
      shot: { every: 4s, telegraph: 1s, speed: 150, damage: 20, range: 250 },
      data: { color: "#06d6a0", meshScale: [3, 3, 3] },
    }
  TELEPORTER:
    {
      name: Phase Shifter,
      tier: ASSAULT,
      behavior: teleport,
      hp: 18,
      speed: 15,
      damage: 5,
      radius: 1.25,
      xp: 25,
      weight: 20,
      blink: { every: 5s, distance: 30 },
      shot: { count: 3, spread: 0.2, speed: 100, damage: 5, range: 150 },
      data: { color: "#f15bb5", meshScale: [2.5, 2.5, 2.5] },
    }
  ELITE_BRUISER:
    {
      name: Bruiser,
      tier: ELITE,
      behavior: chase,
      hp: 800,
      speed: 18,
      damage: 40,
      radius: 3.5,
      xp: 100,
      data: { color: "#ff8800", meshScale: [7, 7, 7] },
    }
  ELITE_GUNSHIP:
    {
      name: Gunship,
      tier: ELITE,
      behavior: sniper_mobile,
      hp: 288,
      speed: 25,
      damage: 0,
      radius: 2,
      xp: 100,
      keepDistance: [30, 40],
      shot: { every: 1.2s, speed: 100, damage: 18, range: 120 },
      data: { color: "#ffb703", meshScale: [4, 4, 4] },
    }
  BOSS_SENTINEL:
    name: Void Sentinel
    behavior: boss
    hp: 20000
    speed: 30
    damage: 15
    radius: 5
    xp: 5000
    knockbackResist: 90%
    data: { color: "#e0e1ff", meshScale: [10, 10, 10] }
    keepDistance: [0, 15]
    shot: { every: 2.5s, telegraph: 0.8s, count: 3, spread: 0.4, speed: 120, damage: 10, radius: 1.5, range: 400 }
    phases:
      - { below: 75%, shot: { every: 1.92s, count: 4 } }
      - { below: 50%, shot: { every: 1.56s, count: 5 } }
      - { below: 25%, shot: { every: 1.32s, count: 6 } }

waves:
  ring: [80, 120]
  phases:
    - { at: 0s, name: Easy start, every: 1.5s, count: 2, tiers: { FODDER: 1 } }
    - { at: 120s, name: First spike, every: 0.8s, count: 3, tiers: { FODDER: 0.7, SKIRMISHER: 0.3 } }
    - { at: 210s, name: Breather, every: 1.3s, count: 3, tiers: { FODDER: 0.4, SKIRMISHER: 0.6 } }
    - {
        at: 300s,
        name: Second spike,
        every: 0.8s,
        count: 4,
        tiers: { FODDER: 0.3, SKIRMISHER: 0.5, ASSAULT: 0.2 },
        scaling: { hp: 1.25 },
      }
    - {
        at: 390s,
        name: Lull,
        every: 1.6s,
        count: 4,
        tiers: { FODDER: 0.2, SKIRMISHER: 0.4, ASSAULT: 0.4 },
        scaling: { hp: 1.25 },
      }
    - {
        at: 480s,
        name: Crescendo,
        every: 0.8s,
        count: 5,
        tiers: { FODDER: 0.2, SKIRMISHER: 0.3, ASSAULT: 0.4 },
        scaling: { hp: 1.5, damage: 1.2 },
      }
    - {
        at: 570s,
        name: Calm before the boss,
        every: 2.5s,
        count: 3,
        tiers: { FODDER: 0.3, SKIRMISHER: 0.4, ASSAULT: 0.2 },
        scaling: { hp: 1.5, damage: 1.2 },
      }
  scheduled:
    - { at: 60s, every: 180s, enemy: ELITE_BRUISER }
    - { at: 150s, every: 180s, enemy: ELITE_GUNSHIP }
    - { at: 600s, enemy: BOSS_SENTINEL }
