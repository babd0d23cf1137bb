format: 1
name: keep
include:
  - { file: keep.obj, agent: { radius: 0.5, height: 2, climb: 0.6, slope: 45 } }

links:
  - { kind: ladder, from: [-10.5, -16, 4.5], to: [-8, -16, 9], seconds: 1.2s }
  - { kind: drop, from: [0, 3.2, 4.5], to: [0, 6, 0], seconds: 0.5s }
  - { kind: jump, from: [0, -10.8, 4.5], to: [0, 0.8, 4.5], seconds: 0.9s }
regions:
  west: { from: [-24, 5.5, 4.5], to: [-17, 6, 7] }
  east: { from: [17, 5.5, 4.5], to: [24, 6, 7] }

pool: { capacity: 400 }
wander: { speed: 1.5, offset: [1, 3], arrive: 0.3 }
player: { hp: 100, radius: 0.5, speed: 8, regen: 4, start: { x: 0, y: 15, z: 0 } }

enemies:
  ghoul: { hp: 2, radius: 0.45, speed: 3.6, damage: 1, data: { color: "#7ccf4a" } }
  bat: { hp: 1, radius: 0.4, speed: 4.5, damage: 1, moves: fly, data: { color: "#b56cff" } }
  wraith: { hp: 3, radius: 0.55, speed: 2, damage: 3, moves: phase, data: { color: "#bfeaff" } }
  brute: { hp: 14, radius: 1.1, speed: 2.6, damage: 6, mass: 8, knockbackResist: 70%, data: { color: "#e0533d" } }
  archer:
    hp: 3
    radius: 0.5
    behavior: sniper_fixed
    shot: { every: 2.5s, range: 16, telegraph: 0.4s, speed: 12, damage: 4, radius: 0.2 }
    respawn: 15s
    data: { color: "#ffb020" }

spawns:
  - { enemy: archer, x: -12, y: 3, z: 4.5 }
  - { enemy: archer, x: 12, y: 3, z: 4.5 }
  - { enemy: ghoul, x: 0, y: -16, z: 9, count: 12, area: [6, 2], respawn: 20s }
  - { enemy: bat, x: 32, y: -2, z: 3, count: 8, area: [2, 2], respawn: 10s }

waves:
  ring: [14, 30]
  phases:
    - { every: 0.5s, minimum: 40, roster: { ghoul: 12, brute: 1, wraith: 1 } }
