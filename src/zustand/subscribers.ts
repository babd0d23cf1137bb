import type { StoreApi } from 'zustand/vanilla';

/**
 * Zustand lets a subscriber's error stop the later subscribers and leave the action, which has by then changed the world
 * and would lose its result, such as a kill. So the error is thrown once the running code has finished instead, as it is
 * for a listener of the world's.
 */
export function isolateSubscribers<State>(api: StoreApi<State>): void {
  type Listener = Parameters<typeof api.subscribe>[0];
  const { subscribe } = api;
  // Zustand keeps a set, so a function that subscribes twice must get the same wrapper.
  const wrappers = new WeakMap<Listener, Listener>();
  api.subscribe = (listener) => {
    const wrapper: Listener =
      wrappers.get(listener) ??
      ((state, previous) => {
        try {
          listener(state, previous);
        } catch (error) {
          queueMicrotask(() => {
            throw error;
          });
        }
      });
    wrappers.set(listener, wrapper);
    return subscribe(wrapper);
  };
}
