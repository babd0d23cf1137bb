import type { Path } from '../../content/problems.js';

/** Reports something that is legal but surely a mistake. Warnings of one `kind` are shown together. */
export type Warn = (kind: string, message: string, path: Path, onKey?: boolean) => void;
