import { Canvas } from '@react-three/fiber';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Effects } from './Effects';
import { startGame } from './game';
import { Horde } from './Horde';
import { Hud } from './Hud';
import { Ship } from './Ship';
import { Stars } from './Stars';

startGame();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Canvas flat camera={{ fov: 50, near: 10, far: 700 }}>
      <color attach="background" args={['#090b1a']} />
      <ambientLight intensity={1.1} />
      <directionalLight position={[-1, 3, 2]} intensity={2.4} />
      <Stars />
      <Ship />
      <Horde />
      <Effects />
    </Canvas>
    <Hud />
  </StrictMode>,
);
