import type { ReactNode } from 'react';
import { MathUtils } from 'three';

const { randFloat, randFloatSpread } = MathUtils;
const star = (): number[] => [randFloatSpread(5000), randFloat(-160, -20), randFloatSpread(5000)];
const positions = new Float32Array(Array.from({ length: 50_000 }, star).flat());

/** A starfield at many depths below the arena. Its parallax shows that the ship is moving. */
export function Stars(): ReactNode {
  return (
    <points>
      <bufferGeometry>
        <bufferAttribute attach="attributes-position" args={[positions, 3]} />
      </bufferGeometry>
      <pointsMaterial color="#8fa3ff" size={1.3} />
    </points>
  );
}
