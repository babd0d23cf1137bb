# Warden: a boss of two phases, to make your own.
format: 1
name: warden

enemies:
  warden:
    name: The Warden
    behavior: boss
    hp: 360
    radius: 7
    speed: 22
    keepDistance: [0, 25]
    skills: [cleave, volley] # In order of priority.
    phases:
      - { below: 50%, speed: 30, skills: [embers, cleave, volley] }
    data: { color: "#ff8a3d", figure: sentinel }

skills:
  cleave:
    every: 4s
    range: 35
    telegraph: 0.9s
    do:
      area: { shape: cone, radius: 50, angle: 2, do: { damage: 25 } }
  volley:
    every: 2.5s
    range: 90
    telegraph: 0.6s
    do:
      shot: { count: 5, spread: 0.3, speed: 60, damage: 8 }
  embers:
    every: 4s
    telegraph: 1s
    do:
      area:
        at: target
        radius: 22
        seconds: 5s
        every: 0.5s
        do: { status: scorched }
    data: { color: "#ff8a3d" }

statuses:
  scorched: { seconds: 3s, perSecond: 2, speed: 70% }

player: { hp: 200, radius: 3, speed: 40, damage: 12, attackRange: 50 }
