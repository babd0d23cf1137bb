/** True of a JavaScript or TypeScript file. It imports nothing, so that asking loads no parser. */
export const isModule = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);
