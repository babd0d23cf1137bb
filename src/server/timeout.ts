/**
 * Resolves to the result of `work`, or to `undefined` if that takes longer than `ms`. The work itself is not cancelled.
 */
export async function withTimeout<Result>(ms: number, work: Result | Promise<Result>): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
