import { useFrame } from '@react-three/fiber';
import { FLASH_SECONDS } from 'mobwright';
import type { StoreEnemy } from 'mobwright/zustand';
import { type ReactNode, useRef } from 'react';
import { Color, type InstancedMesh, type Object3D } from 'three';
import { enemyStore, interpolate, pack, ship } from './game';
import { Instances } from './Instances';

const WHITE = new Color('white');
/** No type of this pack has more than six shots in flight, and the boss a few volleys. */
const MAX_SHOTS = 8 * pack.pool.capacity;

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

/** The quickest way to draw: the world writes each matrix straight into the mesh, with no object in between. */
function Shots(): ReactNode {
  const ref = useRef<InstancedMesh>(null);
  useFrame(() => {
    const mesh = ref.current;
    if (!mesh) return;
    const out = mesh.instanceMatrix.array as Float32Array;
    mesh.count = enemyStore.getState().world.writeInstances(out, { of: 'shots', matrix: { scale: 1.5 } }).count;
    mesh.instanceMatrix.needsUpdate = true;
  });
  return (
    <instancedMesh ref={ref} args={[undefined, undefined, MAX_SHOTS]} frustumCulled={false}>
      <icosahedronGeometry args={[1, 1]} />
      <meshBasicMaterial color="#ff7a59" />
    </instancedMesh>
  );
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
      <Shots />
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
