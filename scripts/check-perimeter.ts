import { resolve } from 'node:path';
import { printPerimeter } from '../src/cli/project/perimeter.js';

// That folder's tsconfig.json has only what the server loads: not the clients, the app or the scripts.
const [root, folder] = [process.cwd(), resolve('src/modules')];
if (!(await printPerimeter({ root, folder }, 'openapi/openapi.yaml'))) process.exitCode = 1;
