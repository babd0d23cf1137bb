# A small walled dungeon: patrols, a linked pack with a healer, a coward, casters, and a boss with phases and adds.
format: 1
name: crypt
tickRate: 20
firstId: 3000001
bounds: { minX: 0, minY: 0, maxX: 3500, maxY: 2500 }

wander: { speed: 70, pause: [1s, 4s], offset: [40, 140], arrive: 10 }
combat: { spread: 20%, critChance: 5%, critMultiplier: 1.5, lootOwner: most-damage, xpShare: damage }

player:
  hp: 260
  radius: 30
  speed: 380
  damage: 26
  defense: 1
  attackRange: 150
  attackInterval: 0.7s
  regen: 12
  start: { x: 250, y: 250 }

# A cell is 100 wide, so the middle of column 15, row 16 (the door of the tomb) is x 1550, y 1650.
grid:
  cell: 100
  x: 0
  y: 0
  rows:
    - "###################################"
    - "#.....####...........####.........#" # The stairs, the hall, the chapel
    - "#.....####..#.....#..####..#...#..#"
    - "#.................................#"
    - "#.....####..#.....#..####..#...#..#"
    - "#.....####...........####.........#"
    - "###.###########.#############.#####"
    - "###.###########.#############.#####"
    - "###.########.......##########.#####"
    - "#.......####.......#######.......##" # The dig, the cloister, the library
    - "#.#...#.####..###..#######..#.#..##"
    - "#.............###................##"
    - "#.#...#.####..###..#######..#.#..##"
    - "#.......####.......#######.......##"
    - "##.....#####.......##########.#####"
    - "##.....########.#############.#####"
    - "#.......#######.#############.#####"
    - "#.......###.........#########.#####" # The camp, the tomb, the ossuary
    - "#.......##...........#####.......##"
    - "#.......##..#.....#..#####.#.#.#.##"
    - "##########...........#####.......##"
    - "##########..#.....#..#####.#.#.#.##"
    - "##########...........#####.......##"
    - "###########.........###############"
    - "###################################"

items:
  bone: { name: Old Bone, type: etc, icon: bone }
  coin: { name: Grave Coin, type: etc, icon: coin }
  candle: { name: Black Candle, type: etc, icon: candle }
  tonic: { name: Bitter Tonic, type: consumable, icon: red_potion }
  spade: { name: Notched Spade, type: weapon, icon: spade }
  wand: { name: Ashen Wand, type: weapon, icon: wand }
  mail: { name: Rusted Mail, type: armor, icon: mail }
  sceptre: { name: Sceptre of the Barrow, type: weapon, icon: sceptre }
  crown: { name: Hollow Crown, type: armor, icon: crown }

enemyDefaults:
  behavior: melee
  aggro: aggressive
  aggroRange: 400
  attackRange: 90
  attackInterval: 1.4s
  chaseRange: 1300
  leashGrace: 3s
  speed: 190
  radius: 26
  respawn: 45s

enemies:
  rat:
    name: Crypt Rat
    hp: 35
    damage: 4
    xp: 6
    speed: 260
    radius: 15
    aggro: passive
    assistRange: 350
    attackRange: 65
    attackInterval: 0.9s
    respawn: 20s
    data: { color: "#a1887f" }
    drops: [{ item: bone, chance: 50% }]

  sentry:
    name: Bone Sentry
    level: 3
    hp: 110
    damage: 12
    defense: 2
    xp: 30
    windup: 400ms
    wanderSpeed: 110
    data: { color: "#e8e2d0" }
    drops:
      - { item: bone, chance: 80%, quantity: [1, 3] }
      - { item: mail, chance: 5% }

  # The chapel's pack fights as one. Kill the acolyte first.
  zealot:
    name: Zealot
    level: 4
    hp: 130
    damage: 8
    defense: 1
    xp: 40
    data: { color: "#d9534f" }
    drops:
      - { item: coin, chance: 70%, quantity: [2, 6] }
      - { item: tonic, chance: 15% }
  acolyte:
    name: Acolyte
    level: 4
    behavior: sniper_mobile
    hp: 70
    xp: 45
    speed: 120
    radius: 22
    keepDistance: [200, 320]
    assistRange: 600
    shot: { every: 3s, range: 450, telegraph: 0.5s, speed: 420, damage: 5, radius: 10 }
    reactions:
      - { when: { allyHpBelow: 60% }, do: { healAlly: 30%, signal: mend }, every: 3s }
    data: { color: "#6fd08c" }
    drops:
      - { item: candle, chance: 60% }
      - { item: tonic, chance: 40% }

  # Wounded, he runs, shouting as he goes. The camp hears him if he gets near it.
  robber:
    name: Grave Robber
    level: 2
    hp: 120
    damage: 6
    xp: 25
    speed: 240
    radius: 22
    aggroRange: 300
    reactions:
      - { when: { hpBelow: 60% }, do: { flee: 3s, signal: help } }
      - { when: { hpBelow: 60% }, do: { callHelp: 600 }, every: 0.5s }
    data: { color: "#f0c24b" }
    drops:
      - { item: coin, chance: 100%, quantity: [5, 12] }
      - { item: spade, chance: 10% }
  thug:
    name: Hired Thug
    level: 4
    hp: 150
    damage: 13
    defense: 2
    xp: 45
    radius: 30
    aggroRange: 300
    chaseRange: 1600
    windup: 500ms
    charge: { every: 6s, range: 450, telegraph: 0.7s, speed: 750, distance: 400 }
    data: { color: "#d9873b" }
    drops:
      - { item: coin, chance: 80%, quantity: [3, 8] }
      - { item: tonic, chance: 20% }

  # Step behind a pillar and it has to come to you.
  hexer:
    name: Hexer
    level: 5
    behavior: sniper_mobile
    hp: 80
    xp: 50
    speed: 140
    radius: 22
    aggroRange: 500
    keepDistance: [220, 400]
    shot: { every: 1.6s, range: 600, telegraph: 0.6s, speed: 520, damage: 16, radius: 12 }
    blink: { every: 7s, range: 180, distance: 260 }
    data: { color: "#a678e8" }
    drops:
      - { item: candle, chance: 70%, quantity: [1, 2] }
      - { item: wand, chance: 8% }

  king:
    name: The Barrow King
    level: 10
    hp: 1000
    damage: 18
    defense: 3
    xp: 600
    speed: 150
    radius: 46
    aggroRange: 450
    attackRange: 130
    attackInterval: 2s
    windup: 700ms
    chaseRange: 800
    statusImmune: true
    knockbackResist: 100%
    respawn: 2m
    shockwave: { every: 8s, range: 300, telegraph: 1.2s, radius: 320, damage: 24, duration: 0.6s }
    phases:
      - below: 70%
        summon: { enemy: bonelet, count: 2, every: 9s, max: 4 }
      - below: 35%
        speed: 210
        shot: { every: 4s, range: 700, telegraph: 0.7s, count: 5, spread: 0.3, speed: 450, damage: 12, radius: 12 }
    data: { color: "#5ad1e6" }
    drops:
      - { item: coin, chance: 100%, quantity: [40, 80] }
      - oneOf:
          - { item: crown, chance: 25% }
          - { item: sceptre, chance: 100% }
  bonelet:
    name: Bonelet
    hp: 20
    damage: 4
    speed: 230
    radius: 16
    attackRange: 65
    data: { color: "#b8d8de" }

spawns:
  - { enemy: rat, x: 1550, y: 350, count: 3, area: [200, 150], wanderRadius: 200 }
  - { enemy: rat, x: 2950, y: 2050, count: 7, area: [300, 200], wanderRadius: 250 }
  - { enemy: sentry, x: 1150, y: 150, patrol: [[1150, 150], [1950, 150], [1950, 550], [1150, 550]] }
  - { enemy: sentry, x: 1300, y: 900, patrol: [[1300, 900], [1800, 900], [1800, 1400], [1300, 1400]] }
  # Two points are enough: it finds the way between them.
  - { enemy: sentry, x: 2950, y: 1650, patrol: [[2950, 1650], [2050, 1150]] }
  - { enemy: zealot, x: 2900, y: 230, link: chapel }
  - { enemy: zealot, x: 2900, y: 470, link: chapel }
  - { enemy: acolyte, x: 3250, y: 350, link: chapel }
  - { enemy: robber, x: 450, y: 1050, wanderRadius: 60 }
  - { enemy: thug, x: 350, y: 1800, wanderRadius: 60 }
  - { enemy: thug, x: 550, y: 1800, wanderRadius: 60 }
  - { enemy: hexer, x: 3200, y: 980, wanderRadius: 80 }
  - { enemy: hexer, x: 3200, y: 1320, wanderRadius: 80 }
  - { enemy: king, x: 1550, y: 2150 }
