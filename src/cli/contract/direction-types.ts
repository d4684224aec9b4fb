// Types for `readOnly` and `writeOnly`, and for the files of a form.

import type { OpenAPITSOptions } from 'openapi-typescript';
import ts from 'typescript';
import {
  type Contract,
  dereferencer,
  isBinary,
  type Schema,
  shapeOf,
} from '../../server/app/cli-entry.js';
import { objectsIn } from './references.js';

const helper = (name: string, kept: string, dropped: string) =>
  `export type ${name}<T> = T extends ${kept}<infer U> ? ${name}<U> : T extends Blob ? T : T extends readonly unknown[] ? { [K in keyof T]: ${name}<T[K]> } : T extends object ? { [K in keyof T as NonNullable<T[K]> extends ${dropped}<unknown> ? never : K]: ${name}<T[K]> } : T;`;

/** The library's own `Readable` and `Writable` would break tuples and files. */
const helpers = [helper('InRequest', '$Write', '$Read'), helper('InResponse', '$Read', '$Write')];

/** The library sees a mark only on the property itself, and not behind a `$ref`. Gives whether there is any. */
function liftMarks(contract: Contract): boolean {
  const resolve = dereferencer(contract);
  const fields = [...objectsIn(contract)].flatMap(({ properties }) =>
    Object.values(properties ?? {}),
  );
  const marks = (fields as Schema[]).flatMap((field) =>
    (['readOnly', 'writeOnly'] as const)
      .filter((mark) => shapeOf(resolve(field)).is(mark))
      .map((mark) => ({ field, mark })),
  );
  for (const { field, mark } of marks) field[mark] = true;
  return marks.length > 0;
}

const inRequest = /\/(requestBody|requestBodies\/[^/]+)\/content\/[^/]+$/;
const inResponse = /\/responses\/[^/]+\/content\/[^/]+$/;

/** Changes `contract`, and gives the options that leave each marked field out of one direction. */
export function directionOptions(contract: Contract): OpenAPITSOptions {
  if (!liftMarks(contract)) return {};
  return {
    readWriteMarkers: true,
    inject: helpers.join('\n'),
    postTransform(type, { path = '' }) {
      const name = inRequest.test(path) ? 'InRequest' : inResponse.test(path) && 'InResponse';
      return name ? ts.factory.createTypeReferenceNode(name, [type]) : undefined;
    },
  };
}

/** A binary field is a file. A whole body that is binary is a stream, whatever its type says. */
export function fileType(schema: object, path = ''): ts.TypeNode | undefined {
  const isBody = inRequest.test(path) || inResponse.test(path);
  return isBinary(schema as Schema) && !isBody
    ? ts.factory.createTypeReferenceNode('File')
    : undefined;
}
