import { crypt } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { Party } from '../../web/crypt/party.js';
import { seededRandom } from '../../web/random.js';
import { describeInBrowser } from '../support/browser.js';
import { button, eventually, labelled, press, SLOW, usePlayground } from './harness.js';

function play(party: Party, seconds: number, orders = {}) {
  const events = [];
  for (let step = 0; step < seconds * crypt.tickRate; step++) {
    party.beforeStep(1 / crypt.tickRate, { autopilot: true, direction: { x: 0, y: 0 }, doors: 'passing', ...orders });
    party.world.step();
    for (const event of party.world.drainEvents()) {
      party.onEvent(event);
      events.push(event);
    }
    expect(party.members.filter((member) => party.world.isBlocked(...party.plan.cellAt(member)))).toEqual([]);
  }
  return events;
}

describe('the crypt’s party', () => {
  it('slays every kind of monster on autopilot, with taunts and heals', SLOW, () => {
    const party = new Party(crypt, 1);
    const slain = play(party, 160).flatMap((event) => (event.kind === 'died' ? [event.type] : []));
    expect(slain).toEqual(expect.arrayContaining(crypt.spawns.map(({ enemy }) => enemy)));
    expect(new Set(party.skillEvents.map(({ kind }) => kind))).toEqual(new Set(['taunt', 'heal']));
  });

  it('passes no wall and no barred door, however it is steered', SLOW, () => {
    const party = new Party(crypt, 1);
    const random = seededRandom(1);
    for (let turn = 0; turn < 60; turn++) {
      const course = { x: random() * 1.4 - 0.6, y: random() * 1.4 - 0.6 };
      play(party, 1.5, { autopilot: false, course, doors: 'barred' });
      expect(Math.max(party.members[0].x, party.members[0].y)).toBeLessThan(700);
    }
  });
});

describeInBrowser('the crypt scene', () => {
  const playground = usePlayground(crypt);

  it('fights by itself, and hands over to a click on the monster, which it explains', SLOW, async () => {
    const page = await playground.open('#crypt?seed=1&at=4&paused&minds');
    await labelled(page, 'Threat').getByText('Grave Robber').waitFor();
    const party = new Party(crypt, 1);
    play(party, 4);
    const [hero, robber] = [party.members[0], party.world.enemy(party.targetId)];
    const stage = await page.locator('#stage').boundingBox();
    // At this size, a pixel is about two units.
    const [x, y] = [(robber.x - hero.x) / 2.1, (robber.y - hero.y - robber.radius) / 2.1];
    await page.mouse.click(stage.x + stage.width / 2 + x, stage.y + stage.height / 2 + y);
    await labelled(page, 'Explanation').getByText('threat of hero').waitFor();
    expect(await button(page, 'You').getAttribute('aria-pressed')).toBe('true');
    await press(button(page, 'Play'));
    await eventually(() => labelled(page, 'Explanation').textContent()).toContain('respawn');
    await press(button(page, 'Restart'));
    await labelled(page, 'Explanation').waitFor({ state: 'hidden' });
  });
});
