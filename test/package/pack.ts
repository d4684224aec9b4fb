import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { shell } from './shell.js';

/**
 * Copies the checkout to a new folder, and packs it into that folder's parent. Packing in place
 * would rebuild the dist/ that other tests run.
 */
export async function pack(copy) {
  mkdirSync(copy);
  await shell(
    process.cwd(),
    `git ls-files -co --exclude-standard -z | tar -c --null --ignore-failed-read -T - | tar -x -C "$TO"
    cd "$TO"; git init -q; git add -A; git -c user.name=Test -c user.email=test@example.com commit -qm Copy
    ln -s "$MODULES" node_modules; npm pack --pack-destination ..`,
    { TO: copy, MODULES: resolve('node_modules') },
  );
}
