# The slider shares the crowd out evenly
# among these types. Add one, or change
# a speed, a radius or a colour.
format: 1
name: swarm
tickRate: 60
pool: { capacity: 200000 }

enemyDefaults:
  behavior: chase
  hp: 1
  radius: 1

enemies:
  ember:
    name: Ember
    speed: 56
    data: { color: "#ff5c7c", figure: dart }
  spark:
    name: Spark
    speed: 60
    data: { color: "#ffb84d", figure: dart }
  wisp:
    name: Wisp
    speed: 64
    data: { color: "#4fd8ff", figure: dart }
  shade:
    name: Shade
    speed: 60
    data: { color: "#9b7bff", figure: dart }
