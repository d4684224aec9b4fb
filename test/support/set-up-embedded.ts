import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openEmbedded } from '../../src/server/db/embedded.js';

/** Makes an empty embedded database for test files to copy, because making one takes seconds. */
export default async function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), 'pawl-templates-'));
  await (await openEmbedded(join(folder, 'empty'))).close();
  project.provide('embeddedTemplates', folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
