// Reads a merge's declaration that it is refused on a conflict by field.

import { type Schema, schemasIn } from '../../protocol/checks/schema.js';
import { shapeOf } from '../../protocol/checks/shape.js';
import { need } from './policies.js';

interface Merge {
  method: string;
  guarded: boolean;
  body: Schema | undefined;
  answer: Schema | undefined;
}

/** The body field whose schema is `SeenValues`, if there is one. */
export function readSeenField({ method, guarded, body, answer }: Merge): string | undefined {
  if (!schemasIn([body]).some((schema) => schema['x-seen'])) return undefined;
  const [patch, record] = [shapeOf(body).widened(), shapeOf(answer).widened()];
  const [name, ...others] = [...patch.keys].filter((key) => patch.member(key)?.holds('x-seen'));
  need(
    name && others.length === 0 && patch.member(name)?.get('x-seen'),
    'SeenValues must be the schema of one field at the top of the body',
  );
  need(
    method === 'patch' && !guarded,
    'SeenValues is for a PATCH without a required If-Match, which would refuse any change already',
  );
  need(
    shapeOf(body).required.includes(name),
    `its body must require ${name}, or a caller could overwrite a field by leaving that out`,
  );
  for (const key of patch.keys) {
    const field = patch.member(key);
    if (key === name || field?.is('readOnly') || field?.is('writeOnly')) continue;
    need(
      answer && record.member(key),
      `with SeenValues its answer must be the record, with every field of the body, but ${key} is missing. Add it, or mark it writeOnly`,
    );
  }
  return name;
}
