import type { ReactNode } from 'react';
import { AdditiveBlending } from 'three';
import { BURST_SECONDS, effects, interpolate } from './game';
import { Instances } from './Instances';

/** The ship's bolts, and the rings that mark kills, hits and teleports. */
export function Effects(): ReactNode {
  return (
    <>
      <Instances
        max={50}
        items={() => effects.bolts}
        place={({ position, was, velocity }, pose, color) => {
          pose.position.set(interpolate(was.x, position.x), 0, interpolate(was.z, position.z));
          pose.rotation.y = Math.atan2(velocity.x, velocity.z);
          pose.scale.setScalar(1);
          color.set('#9dffea');
        }}
      >
        <boxGeometry args={[0.45, 0.45, 5]} />
        <meshBasicMaterial />
      </Instances>
      <Instances
        max={200}
        items={() => effects.bursts}
        place={(burst, pose, color) => {
          const progress = burst.age / BURST_SECONDS;
          pose.position.set(burst.x, 0, burst.z);
          pose.rotation.x = -Math.PI / 2;
          pose.scale.setScalar(burst.radius * Math.sqrt(progress));
          color.set(burst.color).multiplyScalar(1 - progress);
        }}
      >
        <ringGeometry args={[0.75, 1, 24]} />
        <meshBasicMaterial transparent blending={AdditiveBlending} depthWrite={false} />
      </Instances>
    </>
  );
}
