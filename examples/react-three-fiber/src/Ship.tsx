import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group } from 'three';
import { readCourse } from './controls';
import { playFrame, ship } from './game';

/** Seconds. A tab that wakes up reports all the time that it slept. */
const LONGEST_FRAME = 0.1;

/** Runs the game, before anything draws it, and keeps the camera over the ship. */
export function Ship(): ReactNode {
  const ref = useRef<Group>(null);
  useFrame(({ camera }, delta) => {
    playFrame(Math.min(delta, LONGEST_FRAME), readCourse());
    const { position, velocity } = ship;
    ref.current?.position.copy(position);
    ref.current?.rotation.set(0, Math.atan2(velocity.x, velocity.z), 0);
    camera.position.set(position.x, 95, position.z + 55);
    camera.lookAt(position);
  }, -1);
  return (
    <group ref={ref}>
      <mesh rotation-x={Math.PI / 2} scale={[1, 1, 0.45]}>
        <coneGeometry args={[2.4, 6, 4]} />
        <meshLambertMaterial color="#eaf6ff" flatShading />
      </mesh>
      <mesh position-z={-3.3}>
        <icosahedronGeometry args={[0.9, 1]} />
        <meshBasicMaterial color="#5ef2ff" />
      </mesh>
    </group>
  );
}
