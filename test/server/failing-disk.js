// Preloaded into a server. While the file DISK_FAULT exists, it names a call and the paths on which
// that call fails as on a full disk, such as `writeSync pg_wal`. `bare` makes it an error without a code.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { openSync } = fs;
const paths = new Map();

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, String(path));
  return descriptor;
};

for (const call of ['writeSync', 'fsyncSync']) {
  const original = fs[call];
  fs[call] = (descriptor, ...rest) => {
    const { DISK_FAULT } = process.env;
    const fault = fs.existsSync(DISK_FAULT) ? fs.readFileSync(DISK_FAULT, 'utf8') : '';
    const [failing, part, bare] = fault.split(' ');
    if (failing !== call || !paths.get(descriptor)?.includes(part))
      return original(descriptor, ...rest);
    throw Object.assign(new Error('The disk broke.'), bare ? {} : { code: 'ENOSPC' });
  };
}

syncBuiltinESMExports();
