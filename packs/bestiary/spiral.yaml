# Spiral: four streams of shots, whose aim turns a little with each volley.
format: 1
name: spiral
player: { hp: 200, radius: 3, speed: 60, damage: 12, attackRange: 40 }
skills:
  spiral:
    every: 4s
    telegraph: 0.6s
    do:
      repeat:
        times: 30
        every: 0.1s
        rotate: 0.2
        do: { shot: { count: 4, spread: 1.571, speed: 35, damage: 5, radius: 1.2, lifetime: 3s } }
    data: { color: "#f15bb5" }
enemies:
  pulsar: { hp: 400, radius: 5, behavior: sniper_fixed, skills: [spiral], data: { figure: pulsar, color: "#f15bb5" } }
spawns:
  - { enemy: pulsar, x: 70, y: 0 }
