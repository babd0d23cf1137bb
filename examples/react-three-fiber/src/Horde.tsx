import { FLASH_SECONDS } from 'mobwright';
import type { StoreEnemy } from 'mobwright/zustand';
import type { ReactNode } from 'react';
import { Color, type Object3D } from 'three';
import { enemyStore, interpolate, pack, ship } from './game';
import { Instances } from './Instances';

const WHITE = new Color('white');

/** One instanced mesh for each shape. Each is about one unit wide, and `meshScale` sizes it. */
const SHAPES: { behaviors: string[]; geometry: ReactNode }[] = [
  { behaviors: ['chase', 'sweep'], geometry: <octahedronGeometry args={[0.65]} /> },
  { behaviors: ['shockwave', 'boss'], geometry: <icosahedronGeometry args={[0.55]} /> },
  { behaviors: ['sniper_mobile', 'sniper_fixed', 'teleport'], geometry: <torusGeometry args={[0.5, 0.2, 4, 6]} /> },
];

function placeEnemy(enemy: StoreEnemy, pose: Object3D, color: Color): void {
  const { x, z } = ship.position;
  pose.position.set(interpolate(enemy.prevX, enemy.x), 0, interpolate(enemy.prevZ, enemy.z));
  pose.rotation.set(0, Math.atan2(x - enemy.x, z - enemy.z), enemyStore.getState().world.time + enemy.numericId);
  pose.scale.fromArray(enemy.meshScale);
  if (enemy.attackState === 'telegraph') pose.scale.multiplyScalar(1.4 + 0.3 * Math.sin(enemy.telegraphTimer * 30));
  color.set(enemy.color).lerp(WHITE, enemy.hitFlashTimer / FLASH_SECONDS);
}

export function Horde(): ReactNode {
  return (
    <>
      {SHAPES.map(({ behaviors, geometry }) => (
        <Instances
          key={behaviors[0]}
          max={pack.pool.capacity}
          items={() => enemyStore.getState().enemies.filter((enemy) => behaviors.includes(enemy.behavior))}
          place={placeEnemy}
        >
          {geometry}
          <meshLambertMaterial flatShading />
        </Instances>
      ))}
      <Instances
        max={500}
        items={() => enemyStore.getState().enemyProjectiles}
        place={(shot, pose, color) => {
          pose.position.set(interpolate(shot.prevX, shot.x), 0, interpolate(shot.prevZ, shot.z));
          pose.scale.setScalar(1.5 * shot.radius);
          color.set(shot.color);
        }}
      >
        <icosahedronGeometry args={[1, 1]} />
        <meshBasicMaterial />
      </Instances>
      <Instances
        max={200}
        items={() => enemyStore.getState().shockwaves}
        place={(wave, pose, color) => {
          pose.position.set(wave.x, 0, wave.z);
          pose.rotation.x = -Math.PI / 2;
          pose.scale.setScalar(wave.radius);
          color.set(wave.color);
        }}
      >
        <ringGeometry args={[0.9, 1, 40]} />
        <meshBasicMaterial transparent opacity={0.7} />
      </Instances>
    </>
  );
}
