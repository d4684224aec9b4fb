import { typesOf } from '../src/cli/contract/generate.js';
import { readContract } from '../src/cli/contract/read-contract.js';
import { writeGenerated } from '../src/cli/contract/write-generated.js';

// The kernel's own contract does not know a team's roles and permissions. These types do.
const kernelTypes = (await typesOf(await readContract()))
  .replace('Role: string;', "Role: import('../roles.js').Role;")
  .replace('PermissionName: string;', "PermissionName: import('../roles.js').Permission;");

const ok = await writeGenerated('openapi/openapi.yaml', 'src/generated', {
  check: process.argv.includes('--check'),
  more: { 'src/protocol/generated/kernel.ts': kernelTypes },
  acceptBreaking: process.argv.includes('--accept-breaking'),
});
if (!ok) process.exitCode = 1;
