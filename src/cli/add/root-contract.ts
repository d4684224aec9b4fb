import { Document, isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { SetupError } from '../../server/app/cli-entry.js';
import type { Resource } from './resource.js';

/** Rewrites one top-level key, so that the rest of the file keeps its layout. A new key goes last. */
function editSection(text: string, key: string, edit: (section: Document) => void): string {
  const { contents } = parseDocument(text);
  if (!isMap(contents) || contents.flow)
    throw new SetupError(
      'openapi.yaml must be a YAML map with each top-level key on its own line.',
    );
  const pair = contents.items.find((item) => isScalar(item.key) && item.key.value === key);
  const [start = 0, end] = [pair?.key.range[0], pair?.value?.range[2]];
  const section = pair ? parseDocument(text.slice(start, end)) : new Document({});
  edit(section);
  const written = section.toString({ flowCollectionPadding: false, lineWidth: 0 });
  if (!pair) return `${text.trimEnd()}\n\n${written}`;
  return text.slice(0, start) + written + text.slice(end);
}

/** Adds to the list at `path`. A new list starts with `first`. */
function addTo(section: Document, path: string[], item: string, first: string[] = []): void {
  const list = section.getIn(path);
  if (isSeq(list)) list.add(item);
  else section.setIn(path, section.createNode([...first, item], { flow: true }));
}

/** The text of openapi.yaml, with the resource's file included and its permission given to its writers. */
export function withIncluded(text: string, { many, file, writers }: Resource): string {
  let next = editSection(text, 'x-include', (section) =>
    addTo(section, ['x-include'], `${file}.yaml`),
  );
  if (!writers) return next;
  next = editSection(next, 'x-permissions', (section) =>
    section.setIn(['x-permissions', writers.permission], `Create, edit and delete ${many.words}`),
  );
  // Owners and admins have every permission.
  for (const role of writers.roles.filter((name) => name !== 'owner' && name !== 'admin'))
    next = editSection(next, 'x-roles', (section) =>
      addTo(section, ['x-roles', role], writers.permission, role === 'member' ? [] : ['member']),
    );
  return next;
}
