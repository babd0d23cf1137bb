// Importing this is what links the code for navigation meshes into a program.
import { meshCode } from '../content/terrains.js';
import { checkMesh, meshTerrain } from '../sim/space/mesh/mesh-terrain.js';

meshCode.linked = { check: checkMesh, terrain: meshTerrain };
