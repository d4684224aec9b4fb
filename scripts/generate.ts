import { typesOf } from '../src/cli/contract/generate.js';
import { readContract } from '../src/cli/contract/read-contract.js';
import { writeGenerated } from '../src/cli/contract/write-generated.js';

const ok = await writeGenerated('openapi/openapi.yaml', 'src/generated', {
  check: process.argv.includes('--check'),
  more: { 'src/protocol/generated/kernel.ts': await typesOf(await readContract()) },
});
if (!ok) process.exitCode = 1;
