// A pack module, as the lab takes one.
import { arena } from '../../packs/index.js';
import { rules } from './rules.js';
import { withWeapons } from './weapons.js';

export default withWeapons(arena);
export const systems = [rules];
