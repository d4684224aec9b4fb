import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { SetupError } from '../../server/app/cli-entry.js';
import { digestOf, digestsRead } from './digests.js';
import { notePlace, placeIn } from './places.js';
import { isObject } from './references.js';

const unreadable = (path: string, error: unknown) =>
  new SetupError(`${relative('.', path)} cannot be read: ${(error as Error).message}`);

export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    digestsRead.set(path, digestOf(bytes));
    // Windows PowerShell writes UTF-16. The decoder drops a byte order mark.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replaceAll('\r\n', '\n');
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Parses YAML or JSON, and notes where each object and key is. */
export function readSource(path: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(path), { merge: true, lineCounter, prettyErrors: false });
  const placeAt = (offset = 0) => placeIn(path, lineCounter.linePos(offset).line);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw new SetupError(`${placeAt(fault.pos[0])}: ${fault.message}`);

  // To YAML, `version: 1.10` is the number 1.1.
  for (const keys of [['openapi'], ['info', 'version']]) {
    const scalar = document.getIn(keys, true);
    if (isScalar(scalar) && typeof scalar.value === 'number') scalar.value = scalar.source;
  }

  const resolved = (node: unknown) => (isAlias(node) ? node.resolve(document) : node);

  /** A mapping's keys with their values' nodes, those of `<<` included. */
  function membersOf(node: unknown): [key: string, offset: number | undefined, value: unknown][] {
    const map = resolved(node);
    // Of several merged mappings the first wins, and so must come last.
    if (isSeq(map)) return map.items.toReversed().flatMap(membersOf);
    if (!isMap(map)) return [];
    const isMerge = (key: unknown) => isScalar(key) && key.source === '<<';
    return [
      ...map.items.filter(({ key }) => isMerge(key)).flatMap(({ value }) => membersOf(value)),
      ...map.items.flatMap(
        ({ key, value }): ReturnType<typeof membersOf> =>
          isScalar(key) && !isMerge(key) ? [[String(key.value), key.range?.[0], value]] : [],
      ),
    ];
  }

  function note(value: unknown, node: unknown, offset: number | undefined): void {
    const list = resolved(node);
    if (Array.isArray(value) && isSeq(list)) {
      for (const [index, item] of list.items.entries())
        note(value[index], item, isNode(item) ? item.range?.[0] : offset);
    } else if (isObject(value)) {
      notePlace(value, placeAt(offset));
      const members = new Map(membersOf(list).map((member) => [member[0], member]));
      for (const [key, keyOffset, member] of members.values()) {
        notePlace(value, placeAt(keyOffset), key);
        note(value[key], member, keyOffset);
      }
    }
  }

  try {
    // Through JSON, so that what anchors shared becomes separate objects.
    const value = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 })));
    note(value, document.contents, 0);
    return value;
  } catch (error) {
    throw unreadable(path, error);
  }
}
