import { useFrame } from '@react-three/fiber';
import { type ReactNode, useRef } from 'react';
import { Color, type InstancedMesh, Object3D } from 'three';

const pose = new Object3D();
const color = new Color();

interface Props<Item> {
  max: number;
  /** Called in each frame. */
  items(): readonly Item[];
  place(item: Item, pose: Object3D, color: Color): void;
  /** A geometry and a material. */
  children: ReactNode;
}

/** Draws a list in one call. It reads the list in `useFrame`, so React never renders it again. */
export function Instances<Item>({ max, items, place, children }: Props<Item>): ReactNode {
  const ref = useRef<InstancedMesh>(null);
  useFrame(() => {
    const mesh = ref.current;
    if (!mesh) return;
    const list = items();
    mesh.count = Math.min(list.length, max);
    for (let at = 0; at < mesh.count; at++) {
      pose.rotation.set(0, 0, 0);
      place(list[at], pose, color);
      pose.updateMatrix();
      mesh.setMatrixAt(at, pose.matrix);
      mesh.setColorAt(at, color);
    }
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  });
  // Instances move, so the bounding sphere that three.js would cull by is always out of date.
  return (
    <instancedMesh ref={ref} args={[undefined, undefined, max]} frustumCulled={false}>
      {children}
    </instancedMesh>
  );
}
