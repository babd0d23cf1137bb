/**
 * Resolves to the result of `work`, or to `undefined` if that takes longer than `ms`. The work itself is not cancelled.
 * With `ref: false`, the wait does not keep the process alive.
 */
export async function withTimeout<Result>(
  ms: number,
  work: Result | Promise<Result>,
  { ref = true } = {},
): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
    if (!ref) timer.unref();
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
