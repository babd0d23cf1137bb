import { ServerError } from './errors.js';

/** A module that imports optional peers. If one is not installed, the error is `advice`. */
export function needingPackages<Module>(loading: Promise<Module>, advice: string): Promise<Module> {
  return loading.catch((error) => {
    throw error?.code === 'ERR_MODULE_NOT_FOUND' ? new ServerError('database', advice) : error;
  });
}
