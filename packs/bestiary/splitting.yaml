# Splitting shots: a shell slows to a halt, and bursts into a ring of splinters.
format: 1
name: splitting
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  cluster:
    every: 2s
    do:
      shot:
        speed: 80
        accelerate: -60
        lifetime: 1.2s
        radius: 2.5
        damage: 10
        onEnd: { shot: { count: 12, spread: 0.524, speed: 40, damage: 4, radius: 1, lifetime: 2s } }
    data: { color: "#ff8a3d" }
enemies:
  turret: { hp: 400, radius: 5, behavior: sniper_fixed, skills: [cluster], data: { figure: turret, color: "#ff8a3d" } }
spawns:
  - { enemy: turret, x: 90, y: 0 }
