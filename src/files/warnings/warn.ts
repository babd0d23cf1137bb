import type { Path } from '../../content/problems.js';

/** Reports something that is legal but surely a mistake. Warnings of one `kind` are shown together. */
export type Warn = (kind: string, message: string, path: Path, onKey?: boolean) => void;

/** What only the pack as it was written can tell, since `pack.source` has its defaults and `extends` worked in. */
export interface Writing {
  isWritten(path: Path): boolean;
  /** The types that others extend. They need not be spawned themselves. */
  readonly bases: ReadonlySet<unknown>;
}
