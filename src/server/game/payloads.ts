import * as z from 'zod/mini';

const MAX_NAME = 64;
const MAX_SKILL = 1000;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A finite number, or one written as decimal text. */
function numeric(error: string) {
  const fromText = (value: unknown) =>
    typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  return z.pipe(z.transform(fromText), z.number({ error }));
}

const NAME_RULE = `characterName must be text of at most ${MAX_NAME} characters`;
const NOT_AN_OBJECT = { error: 'The payload must be an object, or one as JSON text' };

export const joinPayload = z.object(
  {
    characterId: numeric('characterId must be a number'),
    characterName: z.nullish(
      z.pipe(
        z.transform((value: unknown) => (typeof value === 'number' ? String(value) : value)),
        z.string({ error: NAME_RULE }).check(z.maxLength(MAX_NAME, { error: NAME_RULE })),
      ),
    ),
    token: z.optional(z.unknown()),
    compact: z.optional(z.unknown()),
    bareFrames: z.optional(z.unknown()),
    inventoryChanges: z.optional(z.unknown()),
  },
  NOT_AN_OBJECT,
);

export type JoinPayload = z.infer<typeof joinPayload>;

export const positionPayload = z.object(
  { x: numeric('x must be a number'), y: numeric('y must be a number'), z: z.nullish(numeric('z must be a number')) },
  NOT_AN_OBJECT,
);

export const attackPayload = z.object({ targetEnemyId: numeric('targetEnemyId must be a number') }, NOT_AN_OBJECT);

export const castPayload = z
  .object(
    {
      skill: z
        .string({ error: 'skill must be text' })
        .check(z.maxLength(MAX_SKILL, { error: 'There is no such skill' })),
      targetEnemyId: z.nullish(numeric('targetEnemyId must be a number')),
      /** The name that `world.cast` has for `targetEnemyId`. */
      target: z.nullish(numeric('target must be a number')),
      targetCharacterId: z.nullish(numeric('targetCharacterId must be a number')),
      x: z.nullish(numeric('x must be a number')),
      y: z.nullish(numeric('y must be a number')),
    },
    NOT_AN_OBJECT,
  )
  .check(
    z.refine(({ x, y }) => (typeof x === 'number') === (typeof y === 'number'), {
      error: 'Send both x and y, or neither',
    }),
  );

export type CastPayload = z.infer<typeof castPayload>;

export type Checked<Payload> = { payload: Payload; problem?: undefined } | { payload?: undefined; problem: string };

/** Checks what a client sent, as an object or as JSON text, and drops unknown fields. */
export function check<Payload>(schema: z.ZodMiniType<Payload>, sent: unknown): Checked<Payload> {
  let value = sent;
  try {
    if (typeof sent === 'string') value = JSON.parse(sent);
  } catch {
    return { problem: NOT_AN_OBJECT.error };
  }
  const result = schema.safeParse(value);
  return result.success ? { payload: result.data } : { problem: result.error.issues[0].message };
}
