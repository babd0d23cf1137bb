# Warden: a boss of two phases, to make your own.
format: 1
name: warden
player:
  hp: 200
  radius: 3
  speed: 40
  damage: 12
  attackRange: 50

statuses:
  scorched: { seconds: 3s, perSecond: 2, speed: 70% }

skills:
  volley:
    every: 2.5s
    range: 90
    telegraph: 0.6s
    do:
      shot: { count: 5, spread: 0.3, speed: 60, radius: 1.2, damage: 8 }
  cleave:
    every: 4s
    range: 35
    telegraph: 0.9s
    do:
      area: { shape: cone, radius: 50, angle: 2, do: { damage: 25 } }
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

enemies:
  warden:
    name: The Warden
    hp: 360
    radius: 7
    speed: 18
    damage: 10
    skills: [cleave, volley] # The first that is ready is used.
    phases:
      - { below: 50%, speed: 28, skills: [embers, cleave, volley] }
    data: { color: "#ff8a3d", figure: sentinel }
