import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { freePort } from '../../scripts/support/cluster.js';
import { shell } from './shell.js';

const divider = '--- next block ---';

/** The first line of an `edit` block is in the file already, and the others go after it. */
const insertLines = `
  const [path, block] = [process.argv[1], fs.readFileSync(0, "utf8")];
  const [text, anchor] = [fs.readFileSync(path, "utf8"), block.slice(0, block.indexOf("\\n") + 1)];
  assert(text.includes(anchor), path + " has no line " + anchor);
  fs.writeFileSync(path, text.replace(anchor, () => block));`;

/** What a reader does with a fenced block, by the word after its language. */
function stepOf(language, mark, text) {
  const [action, path] = mark.split('=');
  const quoted = `<<'END_OF_FILE'\n${text}END_OF_FILE`;
  if (action === 'file') return `cat > ${path} ${quoted}`;
  if (action === 'edit') return `node -e '${insertLines}' ${path} ${quoted}`;
  if (action === 'output') return '';
  if (language !== 'sh') throw new Error(`This block of the guide would not be run:\n${text}`);
  if (action === 'server') return `serve '${text}'`;
  return action === 'stop' ? `stop\n${text}` : text;
}

/** Follows a guide in one shell, on a free port. An `output` block is what the block before it prints. */
export async function followGuide(path, folder, env) {
  const PORT = String(await freePort());
  const guide = readFileSync(path, 'utf8').replaceAll(/\b3000\b/g, PORT);
  const blocks = [...guide.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```$/gms)];
  const steps = blocks.map(([, language, mark, text]) => stepOf(language, mark, text));
  const printed = await shell(folder, steps.join(`\necho '${divider}'\n`), { ...env, PORT });
  const outputs = printed.split(`${divider}\n`);
  expect.hasAssertions();
  for (const [index, [, , mark, text]] of blocks.entries())
    if (mark === 'output') expect(outputs[index - 1]).toContain(text);
  return printed;
}
