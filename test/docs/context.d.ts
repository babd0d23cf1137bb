// What the manual's shorter snippets take for granted.
declare const world: import('mobwright').World;
declare const arena: typeof import('mobwright/packs').arena;
declare const meadow: typeof import('mobwright/packs').meadow;
declare const pack: import('mobwright').Pack;
declare const patched: import('mobwright').Pack;
declare const packs: import('mobwright').Pack[];
declare const definePack: typeof import('mobwright').definePack;
declare const createWorld: typeof import('mobwright').createWorld;
declare const restoreWorld: typeof import('mobwright').restoreWorld;
declare const startServer: typeof import('mobwright/server').startServer;
declare const damageFormula: import('mobwright').DamageFormula;
declare const store: ReturnType<typeof import('mobwright/zustand').createEnemyStore>;
declare const bytes: Uint8Array;
declare const x: number;
declare const z: number;
declare const characterId: number;

// The reader's own game.
type Sprite = { destroy(): void; position: { set(x: number, y: number): void } };
type Character = { id: number; name: string; x: number; y: number; hp: number; maxHp: number; damage: number };
declare const sprites: Map<import('mobwright/client').MirroredEnemy, Sprite>;
declare const stick: { x: number; y: number };
declare const accounts: { byToken(token: string): Promise<{ characters: Character[] } | undefined> };
declare function makeSprite(type: unknown): Sprite;
declare function showLoot(items: unknown): void;
declare function draw(...things: unknown[]): void;
declare function handle(events: import('mobwright').WorldEvent[]): void;

declare module '@react-three/fiber' {
  export function useFrame(callback: (state: unknown, delta: number) => void): void;
}
declare namespace JSX {
  interface IntrinsicElements {
    p: object;
  }
}
declare module 'three';
