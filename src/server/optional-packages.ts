import { ServerError } from './errors.js';

/**
 * Awaits a module that imports optional peer dependencies. If one is not installed, it throws `advice` as the error.
 */
export function needingPackages<Module>(loading: Promise<Module>, advice: string): Promise<Module> {
  return loading.catch((error) => {
    throw error?.code === 'ERR_MODULE_NOT_FOUND' ? new ServerError('database', advice) : error;
  });
}
