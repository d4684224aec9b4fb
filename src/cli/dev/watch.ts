import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { filesIn } from '../project/find.js';

/**
 * Notices saves by comparing sizes and times. Unlike the system's events, that works with every
 * editor and in a container's mounted folder, and an API's folder is small enough for it.
 */
export class Watcher {
  private readonly seen = new Map<string, string>();

  constructor(private readonly folder: string) {
    this.hasChanged();
  }

  /** Also watches a file that the API's code or contract uses, which may lie outside the folder. */
  add(path: string): void {
    if (!this.isIn('generated', path) && !this.seen.has(path)) this.update([path]);
  }

  /** Whether a file was saved, added or removed since the last call. */
  hasChanged(): boolean {
    return this.update(this.paths());
  }

  /** So that the migration which the server has just written does not restart it. */
  acceptMigrations(): void {
    this.update(this.paths().filter((path) => this.isIn('migrations', path)));
  }

  private isIn(name: string, path: string): boolean {
    return relative(this.folder, path).split(sep).includes(name);
  }

  private paths(): string[] {
    const files = filesIn(this.folder, '**/*.{ts,mts,js,mjs,yaml,yml,json,sql}').filter(
      (path) => !this.isIn('generated', path) && !path.endsWith('.test.ts'),
    );
    return [...new Set([...files, ...this.seen.keys()])];
  }

  private update(paths: readonly string[]): boolean {
    const changed = paths.filter((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      const [before, now] = [this.seen.get(path), `${stats?.mtimeMs} ${stats?.size}`];
      this.seen.set(path, now);
      return before !== now;
    });
    return changed.length > 0;
  }
}
