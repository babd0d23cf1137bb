import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import type { Group } from 'three';
import { readDirection } from './controls';
import { interpolate, playFrame, ship } from './game';

/** Runs the game, before anything draws it, and keeps the camera over the ship. */
export function Ship(): ReactNode {
  const ref = useRef<Group>(null);
  useFrame(({ camera }, delta) => {
    playFrame(delta, readDirection());
    const { position, was, velocity } = ship;
    const [x, z] = [interpolate(was.x, position.x), interpolate(was.z, position.z)];
    ref.current?.position.set(x, 0, z);
    ref.current?.rotation.set(0, Math.atan2(velocity.x, velocity.z), 0);
    camera.position.set(x, 95, z + 55);
    camera.lookAt(x, 0, z);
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
