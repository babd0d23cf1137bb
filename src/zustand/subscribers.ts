import type { StoreApi } from 'zustand/vanilla';

/**
 * Keeps a subscriber's error from interrupting an action. In plain Zustand, such an error skips the later subscribers
 * and propagates out of the action, which by then has changed the world and would lose its result, such as a kill. Here
 * it is rethrown in a microtask instead, as the world does for its own listeners.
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
