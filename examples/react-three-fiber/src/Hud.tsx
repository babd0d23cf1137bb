import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { enemyStore, startGame, useScore } from './game';

export function Hud(): ReactNode {
  // This renders again when an enemy comes or goes, and not when one moves.
  const count = useStore(enemyStore, (state) => state.enemies.length);
  const { hull, score } = useScore();
  return (
    <>
      <header>
        <span>
          Hull <meter id="hull" value={hull} max={100} low={30} optimum={100} />
        </span>
        <span>
          Score <b id="score">{score}</b>
        </span>
        <span>
          Enemies <b id="enemies">{count}</b>
        </span>
        <button type="button" onClick={startGame}>
          New game
        </button>
      </header>
      <footer role="status">
        {hull > 0
          ? 'Fly with WASD, the arrows or a held pointer. The gun aims itself.'
          : `Shot down, with ${score} points.`}
      </footer>
    </>
  );
}
