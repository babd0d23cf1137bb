# Warden: a boss of two phases, to make your own.
format: 1
name: warden
player: { hp: 150, radius: 1.5, speed: 40, damage: 10, attackRange: 50, attackInterval: 0.5s }
enemies:
  warden:
    name: The Warden
    hp: 700
    speed: 14
    radius: 4
    damage: 10
    shot: { every: 3s, range: 90, telegraph: 0.8s, count: 3, spread: 0.3, speed: 50, damage: 8 }
    shockwave: { every: 6s, range: 40, telegraph: 1s, radius: 35, damage: 20 }
    data: { color: "#ff8a3d", figure: sentinel }
