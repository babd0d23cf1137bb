# A castle under siege: raiders come down three lanes, guards march out to meet them, and towers hold the gate.
# A raider who reaches the end of its lane is in the keep, and sends `arrived`. Towers are for the game to place.
format: 1
name: siege
tickRate: 30
bounds: { minX: 0, minY: 0, maxX: 580, maxY: 380 }
pool: { capacity: 600, overflow: refuse }

player: { hp: 300, radius: 4, speed: 60, damage: 15, attackRange: 50, regen: 5, start: { x: 50, y: 130 } }

# A cell is 20 wide, so the gateway, in column 6 and row 9, is at x 130, y 190.
grid:
  cell: 20
  rows:
    - "#############################"
    - "#######.....................#"
    - "#######.....................#"
    - "#######.....................#"
    - "#######.....######...####...#"
    - "#.....#.....######...####...#"
    - "#.....#.....................#"
    - "#.....#.....................#"
    - "#.....#.....................#"
    - "#...........................#"
    - "#.....#.....................#"
    - "#.....#.....................#"
    - "#.....#.....................#"
    - "#.....#.....######...####...#"
    - "#######.....######...####...#"
    - "#######.....................#"
    - "#######.....................#"
    - "#######.....................#"
    - "#############################"

lanes:
  north: [[545, 50], [200, 50], [170, 190], [40, 190]]
  road: [[545, 190], [40, 190]]
  south: [[545, 330], [200, 330], [170, 190], [40, 190]]
  north-sally: [[160, 170], [200, 50], [500, 50]]
  road-sally: [[165, 190], [500, 190]]
  south-sally: [[160, 210], [200, 330], [500, 330]]

factions:
  guards: { foes: [enemies] }

statuses:
  chilled: { seconds: 1.5s, speed: 50%, attackSpeed: 70%, data: { color: "#9fe6ff" } }

skills:
  arrow:
    every: 1.4s
    range: 60
    do: { shot: { speed: 160, damage: 7, radius: 1, lifetime: 0.6s, aim: ahead } }
  bolt:
    every: 0.5s
    range: 80
    target: leading-foe
    do: { shot: { speed: 240, damage: 10, radius: 1.2, lifetime: 0.5s, homing: 10 } }
    data: { color: "#5cf2c4" }
  shell:
    every: 2s
    range: 110
    telegraph: 0.5s
    do: { area: { at: target, radius: 20, do: { damage: { amount: 24, element: fire } } } }
    data: { color: "#ffb84d" }
  frost:
    every: 1.5s
    range: 50
    do: { shockwave: { radius: 50, damage: 3, element: cold, onHit: { status: chilled } } }
    data: { color: "#9fe6ff" }
  stomp:
    every: 5s
    range: 24
    telegraph: 0.8s
    do: { area: { radius: 28, do: [{ damage: 25 }, { push: 14 }] } }

affixes:
  veteran: { size: 125%, scaling: { hp: 250%, damage: 150% }, data: { color: "#ffd75e" } }

enemyDefaults: { radius: 4, behavior: melee, aggro: aggressive, aggroRange: 45, attackRange: 13 }

enemies:
  raider:
    name: Raider
    hp: 45
    speed: 26
    damage: [4, 8]
    xp: 3
    data: { figure: zealot, color: "#f2545b", bounty: 3 }
  rat:
    name: Plague Rat
    extends: raider
    hp: 16
    radius: 2.5
    speed: 44
    damage: 3
    xp: 1
    data: { figure: rat, color: "#d98f7a", bounty: 1 }
  hexer:
    name: Hexer
    hp: 30
    speed: 22
    behavior: sniper_mobile
    aggroRange: 60
    keepDistance: [35, 55]
    skills: [arrow]
    xp: 4
    data: { figure: hexer, color: "#d678e8", bounty: 4 }
  ogre:
    name: Ogre
    hp: 520
    radius: 8
    speed: 15
    damage: [18, 30]
    attackRange: 21
    attackInterval: 1.6s
    knockbackResist: 100%
    skills: [stomp]
    xp: 25
    data: { figure: thug, color: "#ff8a3d", bounty: 25 }

  guard:
    name: Guard
    faction: guards
    hp: 60
    speed: 24
    damage: [5, 9]
    data: { figure: sentry, color: "#62c8ff" }
  archer:
    name: Archer
    extends: hexer
    faction: guards
    data: { figure: robber, color: "#8fdcff" }
  gate:
    name: Gate
    faction: players
    hp: 2500
    radius: 10
    aggro: never
    heals: false
    respawn: 1h
    statusImmune: true
    data: { figure: tank, color: "#c98a4b" }

  ballista:
    name: Ballista
    faction: players
    hp: 160
    radius: 5
    behavior: sniper_fixed
    aggro: always
    respawn: 1h
    skills: [bolt]
    data: { figure: turret, color: "#5cf2c4", price: 40 }
  mortar:
    name: Mortar
    extends: ballista
    skills: [shell]
    data: { figure: gunship, color: "#ffd75e", price: 70 }
  frost:
    name: Frost Spire
    extends: ballista
    skills: [frost]
    data: { figure: pulsar, color: "#9fe6ff", price: 50 }

spawns:
  - { enemy: gate, x: 130, y: 190, key: gate }
  - { enemy: ballista, x: 150, y: 130 }
  - { enemy: mortar, x: 152, y: 250 }
  - { enemy: frost, x: 152, y: 222 }

waves:
  warning: 1s
  phases:
    - { at: 0s, name: Scouts, every: 1.2s, count: 3, lane: [north, road, south], roster: { raider: 3, rat: 2 } }
    - at: 30s
      name: Vanguard
      every: 1.3s
      count: 3
      lane: [north, road, south]
      roster: { raider: 4, rat: 2, hexer: 1 }
    - { at: 60s, name: Vermin, every: 0.5s, count: 3, lane: [north, south], roster: { rat: 1 } }
    - at: 75s
      name: The host
      every: 1.5s
      count: 4
      lane: [north, road, south]
      roster: { raider: 5, hexer: 2 }
      affixes: { veteran: 10% }
  scheduled:
    - { at: 0s, every: 12s, enemy: guard, count: 3, lane: north-sally }
    - { at: 0s, every: 12s, enemy: guard, count: 3, lane: south-sally }
    - { at: 0s, every: 12s, enemy: guard, count: 3, lane: road-sally }
    - { at: 2s, every: 12s, enemy: archer, count: 2, lane: road-sally }
    - { at: 45s, every: 40s, enemy: ogre, lane: road }
  repeat: { from: 30s, until: 120s, scaling: { hp: 140%, damage: 120% } }
