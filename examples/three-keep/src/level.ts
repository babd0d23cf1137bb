// The level is drawn from the same file that the pack builds its navigation mesh from.
import type { Place } from 'mobwright';
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import levelText from '../keep.obj?raw';
import { pack } from './game';

const COLORS: Record<string, string> = {
  court: '#566078',
  gallery: '#a08f78',
  roof: '#c9b48c',
  ramp: '#8c7c68',
  pillar: '#737a8f',
  wall: '#454c63',
  rock: '#4a5160',
};

/** Mobwright's (x, y, z) is Three's (x, z, y). */
export const toThree = ({ x, y, z }: Place): THREE.Vector3 => new THREE.Vector3(x, z, y);
export const fromThree = ({ x, y, z }: THREE.Vector3): Place => ({ x, y: z, z: y });
const cornerOf = ([x, y, z = 0]: readonly [number, number, number?]): THREE.Vector3 => toThree({ x, y, z });

type Part = THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial>;

export class Level extends THREE.Group {
  readonly #parts = [...new OBJLoader().parse(levelText).children] as Part[];
  readonly #gates = new THREE.Group();
  readonly #ray = new THREE.Raycaster();

  constructor() {
    super();
    for (const part of this.#parts) {
      part.material = new THREE.MeshLambertMaterial({ color: COLORS[part.name], flatShading: true, transparent: true });
      part.castShadow = part.receiveShadow = true;
    }
    for (const { from, to } of Object.values(pack.regions ?? {})) {
      const box = new THREE.Box3().setFromPoints([cornerOf(from), cornerOf(to)]);
      const shape = new THREE.BoxGeometry(...box.getSize(new THREE.Vector3()).toArray());
      const gate = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: '#8a4b22' }));
      box.getCenter(gate.position);
      this.#gates.add(gate);
    }
    for (const { from, to } of pack.links ?? []) {
      const path = new THREE.BufferGeometry().setFromPoints(
        [from, to].map((end) => cornerOf(end).setY((end[2] ?? 0) + 0.2)),
      );
      const dashes = new THREE.LineDashedMaterial({ color: '#ffe9a8', dashSize: 0.4, gapSize: 0.3 });
      this.add(new THREE.Line(path, dashes).computeLineDistances());
    }
    this.add(...this.#parts, this.#gates);
  }

  /** Fades whatever stands between the camera and the hero. */
  update(camera: THREE.Camera, hero: THREE.Vector3, gatesAreShut: boolean): void {
    this.#gates.visible = gatesAreShut;
    this.#ray.set(camera.position, hero.clone().sub(camera.position).normalize());
    const distance = camera.position.distanceTo(hero);
    const hiding = this.#ray.intersectObjects(this.#parts).filter((hit) => hit.distance < distance);
    for (const part of this.#parts) part.material.opacity = hiding.some(({ object }) => object === part) ? 0.3 : 1;
  }

  /** The place that the pointer is over. It passes through whatever is faded. */
  pick(pointer: THREE.Vector2, camera: THREE.Camera): Place | undefined {
    this.#ray.setFromCamera(pointer, camera);
    const [hit] = this.#ray.intersectObjects(this.#parts.filter((part) => part.material.opacity === 1));
    return hit && fromThree(hit.point);
  }
}
