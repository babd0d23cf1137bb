export type Trail = never;
