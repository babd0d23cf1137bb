/** The worker. All the work whose cost a pack decides is done here, where it can be stopped. */
import { Bench, type Controls, type Frame, type Loaded, type Loading } from '../design/bench.js';
import { runLab } from '../design/lab.js';
import { checkPack } from '../editor/check.js';

/** What the worker sends: the answer to a call, or how far the call has got, from 0 to 1. */
export type Reply = { id: number } & ({ result: unknown } | { error: string } | { progress: number });

const bench = new Bench();

const tasks = {
  check: checkPack,
  load: (loading: Loading): Loaded => bench.load(loading),
  frame: (controls: Controls): Frame => bench.frame(controls),
  lab: runLab,
};

export type Tasks = typeof tasks;

const send = (reply: Reply): void => postMessage(reply);

addEventListener('message', async ({ data }: MessageEvent<{ id: number; name: keyof Tasks; input: never }>) => {
  const { id, name, input } = data;
  // The page's patience runs from here, so that a slow download of this script is not blamed on the pack.
  send({ id, progress: 0 });
  try {
    send({ id, result: await tasks[name](input, (progress) => send({ id, progress })) });
  } catch (error) {
    send({ id, error: (error as Error).message });
  }
});
