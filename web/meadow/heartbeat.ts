const BEAT_MS = 1000;
const SILENCE_MS = 3000;
const ASK_AGAIN_MS = 10_000;

/**
 * Notices a server that has frozen with its connections open, which Socket.IO takes most of a minute to do. A quiet zone
 * sends nothing, so after a second without news the server is asked for its health.
 */
export class Heartbeat {
  #heardAt = performance.now();
  #asking = false;
  #unansweredBeats = 0;

  constructor(signal: AbortSignal) {
    const timer = setInterval(() => this.#beat(), BEAT_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** Beats are counted, not time, so that a page that was itself asleep does not blame the server. */
  get silent(): boolean {
    return this.#unansweredBeats * BEAT_MS >= SILENCE_MS;
  }

  heard(): void {
    this.#heardAt = performance.now();
    this.#unansweredBeats = 0;
  }

  #beat(): void {
    if (performance.now() - this.#heardAt < BEAT_MS) return;
    this.#unansweredBeats++;
    if (this.#asking) return;
    this.#asking = true;
    fetch('healthz', { signal: AbortSignal.timeout(ASK_AGAIN_MS) })
      .then(
        () => this.heard(),
        // A refusal needs no answer here: it counts as an unanswered beat.
        () => {},
      )
      .finally(() => {
        this.#asking = false;
      });
  }
}
