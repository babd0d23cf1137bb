# A starter field for an online RPG: monsters wander, fight back, drop loot and respawn.
format: 1
name: meadow
tickRate: 20
# Clients tell enemies from characters by id.
firstId: 2000001
bounds: { minX: -2500, minY: -2500, maxX: 2500, maxY: 2500 }

wander: { speed: 60, pause: [3s, 8s], offset: [100, 300], arrive: 10 }
combat: { spread: 20%, critChance: 3%, critMultiplier: 1.4 }

player:
  { hp: 118, radius: 35, speed: 600, damage: 18, attackRange: 150, aspd: 176, regen: 2, start: { x: 0, y: 0, z: 300 } }

items:
  1001: { name: Crimson Vial, type: consumable, icon: red_potion }
  1002: { name: Amber Elixir, type: consumable, icon: orange_potion }
  1005: { name: Roasted Haunch, type: consumable, icon: meat }
  2001: { name: Gloopy Residue, type: etc, icon: jellopy }
  2002: { name: Viscous Slime, type: etc, icon: sticky_mucus }
  2003: { name: Chitin Shard, type: etc, icon: shell }
  2004: { name: Downy Plume, type: etc, icon: feather }
  2005: { name: Spore Cluster, type: etc, icon: mushroom_spore }
  2006: { name: Barbed Limb, type: etc, icon: insect_leg }
  2007: { name: Verdant Leaf, type: etc, icon: green_herb }
  2008: { name: Silken Tuft, type: etc, icon: fluff }
  3001: { name: Rustic Shiv, type: weapon, icon: knife }
  3002: { name: Keen Edge, type: weapon, icon: cutter }
  3004: { name: Iron Cleaver, type: weapon, icon: sword }
  3006: { name: Hunting Longbow, type: weapon, icon: bow }
  4001: { name: Linen Tunic, type: armor, icon: cotton_shirt }
  4002: { name: Quilted Vest, type: armor, icon: padded_armor }

enemyDefaults: { behavior: melee, aggro: passive, speed: 100, radius: 25, attackRange: 80, chaseRange: 1400 }

enemies:
  blobby:
    {
      name: Blobby,
      level: 1,
      hp: 50,
      damage: 1,
      defense: 0,
      aggroRange: 300,
      aspd: 175,
      xp: 10,
      respawn: 10s,
      data: { str: 1, agi: 1, vit: 1, int: 1, dex: 1, luk: 1, weaponATK: 0 },
      drops:
        [
          { item: 2001, chance: 70%, quantity: [1, 2] },
          { item: 2002, chance: 15% },
          { item: 1001, chance: 5% },
          { item: 3001, chance: 1% },
        ],
    }
  hoplet:
    {
      name: Hoplet,
      level: 3,
      hp: 100,
      damage: 3,
      defense: 1,
      aggroRange: 400,
      aspd: 178,
      xp: 25,
      respawn: 15s,
      data: { str: 3, agi: 5, vit: 2, int: 1, dex: 3, luk: 5, weaponATK: 2 },
      drops:
        [
          { item: 2001, chance: 50% },
          { item: 2004, chance: 30% },
          { item: 2007, chance: 10% },
          { item: 1001, chance: 8% },
          { item: 3002, chance: 1% },
        ],
    }
  crawlid:
    {
      name: Crawlid,
      level: 2,
      hp: 75,
      damage: 2,
      defense: 1,
      aggroRange: 0,
      aspd: 176,
      xp: 15,
      respawn: 12s,
      data: { str: 2, agi: 2, vit: 3, int: 1, dex: 2, luk: 1, weaponATK: 1 },
      drops:
        [
          { item: 2003, chance: 50% },
          { item: 2001, chance: 40% },
          { item: 2006, chance: 25% },
          { item: 1001, chance: 5% },
        ],
    }
  shroomkin:
    {
      name: Shroomkin,
      level: 4,
      hp: 120,
      damage: 4,
      defense: 2,
      aggroRange: 350,
      aspd: 177,
      xp: 30,
      respawn: 15s,
      data: { str: 4, agi: 3, vit: 4, int: 2, dex: 3, luk: 2, weaponATK: 3 },
      drops:
        [
          { item: 2005, chance: 55% },
          { item: 2007, chance: 20%, quantity: [1, 2] },
          { item: 1001, chance: 10% },
          { item: 4001, chance: 2% },
        ],
    }
  buzzer:
    {
      name: Buzzer,
      level: 5,
      hp: 150,
      damage: 5,
      defense: 1,
      aggro: aggressive,
      aggroRange: 500,
      aspd: 179,
      xp: 40,
      respawn: 18s,
      data: { str: 5, agi: 7, vit: 3, int: 1, dex: 5, luk: 3, weaponATK: 4 },
      drops:
        [
          { item: 2006, chance: 45% },
          { item: 2004, chance: 30% },
          { item: 1002, chance: 5% },
          { item: 3004, chance: 2% },
          { item: 4002, chance: 1% },
          { item: 3006, chance: 0.5% },
        ],
    }
  mosswort:
    {
      name: Mosswort,
      level: 3,
      hp: 5,
      damage: 2,
      defense: 2,
      aggroRange: 0,
      aspd: 174,
      xp: 20,
      respawn: 12s,
      data: { str: 2, agi: 1, vit: 5, int: 3, dex: 2, luk: 1, weaponATK: 1 },
      drops:
        [
          { item: 2008, chance: 60%, quantity: [1, 3] },
          { item: 2007, chance: 25% },
          { item: 2002, chance: 15% },
          { item: 1005, chance: 8% },
        ],
    }

spawns:
  - { enemy: blobby, x: 500, y: 500, z: 300, wanderRadius: 300 }
  - { enemy: blobby, x: -500, y: 300, z: 300, wanderRadius: 300 }
  - { enemy: blobby, x: 200, y: -400, z: 300, wanderRadius: 300 }
  - { enemy: hoplet, x: 800, y: -200, z: 300, wanderRadius: 400 }
  - { enemy: hoplet, x: -700, y: -500, z: 300, wanderRadius: 400 }
  - { enemy: crawlid, x: -300, y: 800, z: 300, wanderRadius: 200 }
  - { enemy: crawlid, x: 400, y: 700, z: 300, wanderRadius: 200 }
  - { enemy: shroomkin, x: 1000, y: 300, z: 300, wanderRadius: 350 }
  - { enemy: shroomkin, x: -900, y: 100, z: 300, wanderRadius: 350 }
  - { enemy: buzzer, x: 1200, y: -600, z: 300, wanderRadius: 500 }
  - { enemy: mosswort, x: 0, y: -800, z: 300, wanderRadius: 200 }
  - { enemy: mosswort, x: 600, y: -900, z: 300, wanderRadius: 200 }
