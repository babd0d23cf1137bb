/**
 * True for the name of a JavaScript or TypeScript file. This has a module of its own so that importing it loads no
 * parser.
 */
export const isModule = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);
