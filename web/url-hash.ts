/** Reads the URL's hash, which holds a scene's name and then its settings, as in `#arena?seed=7`. */
export function readHash(): { scene: string; settings: URLSearchParams } {
  const [, scene = '', query = ''] = /^#([^?&]*)[?&]?(.*)$/.exec(location.hash) ?? [];
  return { scene, settings: new URLSearchParams(query) };
}

/** Writes a setting to the URL's hash, without reopening the scene or adding to the browser's history. */
export function writeSetting(name: string, value: string | number): void {
  const { scene, settings } = readHash();
  settings.set(name, `${value}`);
  history.replaceState(null, '', `#${scene}?${settings}`);
}

export function dropSetting(name: string): void {
  const { scene, settings } = readHash();
  settings.delete(name);
  history.replaceState(null, '', settings.size > 0 ? `#${scene}?${settings}` : `#${scene}`);
}

/** Opens a scene afresh, even if it is the one that is open. */
export function goTo(hash: string): void {
  if (hash !== location.hash) history.pushState(null, '', hash);
  dispatchEvent(new HashChangeEvent('hashchange'));
}
