/** The page's address after `#`: a scene's name, then settings, as in `#arena?seed=7`. */
export function readAddress(): { scene: string; settings: URLSearchParams } {
  const [, scene = '', query = ''] = /^#([^?&]*)[?&]?(.*)$/.exec(location.hash) ?? [];
  return { scene, settings: new URLSearchParams(query) };
}

/** Records a setting in the address, without reopening the scene or adding to the history. */
export function writeSetting(name: string, value: string | number): void {
  const { scene, settings } = readAddress();
  settings.set(name, `${value}`);
  history.replaceState(null, '', `#${scene}?${settings}`);
}
