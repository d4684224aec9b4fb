import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Gives the paths whose content differs, and unless `check` is set, writes them. */
export function writeFiles(files: Record<string, string>, { check = false } = {}): string[] {
  // Git may have checked a file out with Windows line ends.
  const lines = (text: string) => text.replaceAll('\r\n', '\n');
  const stale = Object.entries(files).filter(
    ([path, text]) => !existsSync(path) || lines(readFileSync(path, 'utf8')) !== lines(text),
  );
  for (const [path, text] of check ? [] : stale) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  return stale.map(([path]) => path);
}
