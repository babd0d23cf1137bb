import type { Place } from 'mobwright';
import * as THREE from 'three';
import { BEACONS, type Game, PULSE, pack } from './game';
import { Level, toThree } from './level';

const MOST_DRAWN = 512;
const CAMERA_OFFSET = new THREE.Vector3(0, 30, 33);

/** Each is of radius 1, and stands on the origin or hovers over it. */
const SHAPES: Record<string, THREE.BufferGeometry> = {
  ghoul: new THREE.CapsuleGeometry(1, 1.2, 2, 6).translate(0, 1.6, 0),
  bat: new THREE.OctahedronGeometry(1).scale(1.9, 0.5, 0.9).translate(0, 4.5, 0),
  wraith: new THREE.ConeGeometry(1, 3.4, 6).translate(0, 2.2, 0),
  brute: new THREE.DodecahedronGeometry(1.1).translate(0, 1, 0),
  archer: new THREE.CylinderGeometry(0.5, 1, 3.4, 5).translate(0, 1.7, 0),
};

function instanced(shape: THREE.BufferGeometry, material: THREE.Material): THREE.InstancedMesh {
  return Object.assign(new THREE.InstancedMesh(shape, material, MOST_DRAWN), {
    castShadow: true,
    frustumCulled: false,
  });
}

const glowing = (color: string) => new THREE.MeshBasicMaterial({ color, transparent: true });

export class View {
  readonly #renderer: THREE.WebGLRenderer;
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(45, 1, 1, 200);
  readonly #level = new Level();
  readonly #hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.5, 0.9, 4, 10).translate(0, 0.95, 0), glowing('#3fd4ff'));
  readonly #pulse = new THREE.Mesh(new THREE.RingGeometry(0.9, 1, 40).rotateX(-Math.PI / 2), glowing('#9becff'));
  readonly #beacons = BEACONS.map(
    () => new THREE.Mesh(new THREE.OctahedronGeometry(0.7).scale(1, 2, 1), glowing('white')),
  );
  readonly #shots = instanced(new THREE.IcosahedronGeometry(1.5).translate(0, 7, 0), glowing('#ffdd66'));
  readonly #hordes = pack.types.map(({ id, data }) =>
    instanced(SHAPES[id], new THREE.MeshLambertMaterial({ color: data.color as string, flatShading: true })),
  );
  readonly #matrices = new Float32Array(16 * MOST_DRAWN);

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    const sun = new THREE.DirectionalLight('#ffe8c8', 2.2);
    sun.position.set(-18, 40, 22);
    sun.castShadow = true;
    sun.shadow.normalBias = 0.15;
    sun.shadow.mapSize.setScalar(1024);
    Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 35, bottom: -35 });
    this.#scene.background = new THREE.Color('#141826');
    this.#scene.add(sun, new THREE.HemisphereLight('#aabbff', '#504438', 1.3), this.#level);
    this.#scene.add(this.#hero, this.#pulse, this.#shots, ...this.#beacons, ...this.#hordes);
  }

  pick({ clientX, clientY }: PointerEvent): Place | undefined {
    const pointer = new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
    return this.#level.pick(pointer, this.#camera);
  }

  draw(game: Game): void {
    const { world, alpha } = game;
    const hero = this.#hero.position.lerpVectors(toThree(game.previous), toThree(game.hero), alpha);
    const swell = Math.min(1, (2 * (world.time - game.pulsedAt)) / PULSE.every);
    this.#pulse.position.copy(hero).y += 0.3;
    this.#pulse.scale.setScalar(PULSE.radius * Math.sqrt(swell));
    this.#pulse.material.opacity = 1 - swell;
    this.#beacons.forEach((beacon, index) => {
      beacon.position.copy(toThree(BEACONS[index])).y += 1.8;
      beacon.rotation.y = world.time;
      beacon.material.color.set(game.lit.has(BEACONS[index]) ? '#fff27a' : '#ff5fa2');
    });

    // The matrices already hold each body's height, so storeys need nothing more here.
    const { starts } = world.writeInstances(this.#matrices, { matrix: true, groupByType: true, alpha });
    this.#hordes.forEach((horde, type) => {
      horde.instanceMatrix.set(this.#matrices.subarray(16 * starts[type], 16 * starts[type + 1]));
      horde.instanceMatrix.needsUpdate = true;
      horde.count = starts[type + 1] - starts[type];
    });
    const { instanceMatrix } = this.#shots;
    this.#shots.count = world.writeInstances(instanceMatrix.array as Float32Array, {
      of: 'shots',
      matrix: true,
      alpha,
    }).count;
    instanceMatrix.needsUpdate = true;

    const camera = this.#camera;
    const focus = hero.clone().multiplyScalar(0.4);
    camera.position.copy(focus).add(CAMERA_OFFSET);
    camera.lookAt(focus);
    if (this.#renderer.domElement.width !== innerWidth || this.#renderer.domElement.height !== innerHeight) {
      this.#renderer.setSize(innerWidth, innerHeight, false);
      camera.aspect = innerWidth / innerHeight;
      camera.updateProjectionMatrix();
    }
    this.#level.update(camera, hero.clone().setY(hero.y + 1), game.gatesAreShut);
    this.#renderer.render(this.#scene, camera);
  }
}
