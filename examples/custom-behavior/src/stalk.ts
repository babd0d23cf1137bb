import { defineBehavior } from 'mobwright';

const CIRCLE_RADIUS = 9;
const BITE_RANGE = 2;

/** Circles its prey out of a sword's reach, darts in when its patience runs out, bites, and backs off. */
export const stalk = defineBehavior({
  name: 'stalk',
  version: 1,
  // The world keeps these for each enemy, and saves them. State in a variable of your own would not be saved.
  memory: { turn: 0, patience: 0 },

  steer(self, { dt, target, random, move, use }) {
    if (!target) return;
    const { memory, speed } = self;
    // Draw only from `random`: with `Math.random`, no two runs would agree.
    if (memory.turn === 0) {
      memory.turn = random() < 0.5 ? 1 : -1;
      memory.patience = 2 + 4 * random();
    }
    // JavaScript engines agree on `Math.sqrt`, but not on `Math.hypot`, `sin` or `cos`.
    const dx = target.x - self.x;
    const dy = target.y - self.y;
    const distance = Math.sqrt(dx * dx + dy * dy) || 1;
    const toX = dx / distance;
    const toY = dy / distance;

    memory.patience -= dt;
    if (memory.patience > 0) {
      const inward = Math.max(-1, Math.min(1, distance - CIRCLE_RADIUS));
      const sideways = memory.turn * Math.sqrt(1 - inward * inward);
      move((toX * inward - toY * sideways) * speed, (toY * inward + toX * sideways) * speed);
    } else if (distance > BITE_RANGE) {
      move(toX * 2 * speed, toY * 2 * speed);
    } else {
      use('shockwave');
      memory.turn = 0;
    }
  },
});
