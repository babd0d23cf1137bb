import type { Pack } from 'mobwright';
import packText from '../../packs/crypt.yaml?raw';
import type { Skin } from '../art/skins.js';
import { createDungeon } from '../draw/dungeon.js';
import { createGround, GROUNDS } from '../draw/ground.js';
import { type LocalGame, LocalScene } from '../local/local-scene.js';
import { MoveInput } from '../local/move-input.js';
import type { Scene, SceneHost } from '../scene.js';
import { Choice, note, section } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { controlsHint, PilotSwitch, wasdKeys } from '../ui/pilot-switch.js';
import type { DoorRule } from './doors.js';
import { CryptHud } from './hud.js';
import { Party } from './party.js';
import { CryptView } from './view.js';

const VIEW_SPAN = 1500;
const DOOR_RULES = [
  ['passing', 'As you pass'],
  ['open', 'Open'],
  ['barred', 'Barred'],
] as const;

/** A party in a dungeon. The autopilot leads it until someone steers or clicks. */
export function openCrypt(host: SceneHost): Scene {
  const { stage, hud, settings, signal } = host;
  const moveInput = new MoveInput(stage.canvas, signal, () => pilots.set(false));
  const hint = controlsHint([...wasdKeys(), 'to walk, click'], 'Drag to walk, tap', ' a monster to attack');
  const pilots = new PilotSwitch(settings);
  const doorRules = new Choice<DoorRule>('Door rule', DOOR_RULES, (rule) => {
    doors = rule;
  });
  const hudLayer = el('div.layer');
  let doors: DoorRule = 'passing';

  function start(pack: Pack, seed: number | string, skins: Skin[]): LocalGame {
    const party = new Party(pack, seed);
    const view = new CryptView(party, skins, stage.batch);
    const partyHud = new CryptHud(party);
    hudLayer.replaceChildren(partyHud.element);
    stage.setLayers(pack.grid ? createDungeon(stage.camera, party.plan) : createGround(stage.camera, GROUNDS.void));
    stage.camera.reset(party.members[0], VIEW_SPAN);
    return {
      world: party.world,
      beforeStep(dt) {
        for (const event of party.world.drainEvents()) {
          party.onEvent(event);
          view.show(event);
          partyHud.show(event);
        }
        party.beforeStep(dt, { autopilot: pilots.autopilot, direction: moveInput.direction, doors });
        for (const skill of party.skillEvents.splice(0)) view.showSkill(skill);
        return true;
      },
      draw: (alpha, seconds) => view.draw(alpha, seconds),
      updateUi: () => partyHud.update(),
      tap(place, enemy) {
        pilots.set(false);
        party.send(place, enemy);
      },
    };
  }

  hud.append(hudLayer, hint, moveInput.element);
  const sections = [
    section('Pilot', pilots.element, note('Damage and heals draw threat. The tank taunts monsters off the others.')),
    section('Doors', doorRules.show(doors).element, note('Shut out, a monster finds another way, or gives up.')),
  ];
  return new LocalScene(host, { text: packText, sections, start });
}
