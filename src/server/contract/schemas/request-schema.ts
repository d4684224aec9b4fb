// Turns a schema of the contract into the one that Ajv checks a request against.

import { integerFormats } from '../../../protocol/checks/formats.js';
import {
  applicators,
  constantsOf,
  inPlace,
  isBinary,
  partsOf,
  type Schema,
  targetOf,
} from '../../../protocol/checks/schema.js';
import { shapeOf } from '../../../protocol/checks/shape.js';
import { nullableOption } from './resolved.js';

export interface RequestOptions {
  /** A field that is left out keeps its stored value, so it gets no default. */
  isPatch?: boolean;
  /** A binary field is a `File`. */
  hasFiles?: boolean;
  /** For parameters, which often share the schema of a `readOnly` id. */
  keepsReadOnly?: boolean;
}

interface Place extends RequestOptions {
  /** The schemas around this one that apply to the same value. */
  outer: readonly Schema[];
  /** What the back references so far stand for. */
  $defs: Record<string, Schema>;
}

/** An array is replaced whole, so its items are no patches. */
const ofItems = ['items', 'prefixItems', 'contains', 'unevaluatedItems'];

/** A field that every option requires, and whose constants tell the options apart. */
function tagOf(options: Schema[]): { name: string; values: unknown[][] } | undefined {
  const requiredBy = (option?: Schema) => partsOf(option).flatMap((part) => part.required ?? []);
  for (const name of requiredBy(options[0])) {
    const values = options.map((option) => {
      const fields = partsOf(option).map((part) => constantsOf(part.properties?.[name]));
      return (requiredBy(option).includes(name) && fields.findLast(Boolean)) || [];
    });
    const all = values.flat();
    const isTag = new Set(all).size === all.length && all.every((one) => typeof one !== 'object');
    if (isTag && values.every((own) => own.length > 0)) return { name, values };
  }
  return undefined;
}

const when = (condition: Schema, then: Schema): Schema => ({ if: condition, then });

/**
 * Where a value says which option it is, only that option is checked. The errors are then that
 * option's alone, and its defaults are filled in, which Ajv does not do inside `oneOf`.
 */
function withoutSearch(schema: Schema): Schema {
  const { oneOf, anyOf, ...rest } = schema;
  const options = oneOf ?? anyOf;
  if (!options || (oneOf && anyOf)) return schema;
  const instead = (...parts: Schema[]) => ({ ...rest, allOf: [...(rest.allOf ?? []), ...parts] });
  const other = nullableOption(schema);
  if (other) return instead(when({ not: { type: 'null' } }, other));
  const tag = options.every((option) => `${shapeOf(option).types}` === 'object') && tagOf(options);
  if (!tag) return schema;
  const tagged = (values?: unknown[]): Schema => ({
    type: 'object',
    required: [tag.name],
    properties: { [tag.name]: { enum: values } },
  });
  return instead(
    tagged(tag.values.flat()),
    ...options.map((option, index) => when(tagged(tag.values[index]), option)),
  );
}

function withSubschemas(schema: Schema, place: Place): Schema {
  const made = { ...schema };
  for (const key of Object.values(applicators).flat()) {
    if (schema[key] === undefined) continue;
    const inner = (one: Schema) =>
      convert(one, {
        ...place,
        outer: inPlace.includes(key) ? [...place.outer, schema] : [],
        isPatch: place.isPatch && !ofItems.includes(key),
      });
    const entries = Object.entries(schema[key] as Record<string, Schema>);
    if (applicators.one.includes(key)) made[key] = inner(schema[key] as Schema);
    else if (applicators.list.includes(key)) made[key] = entries.map(([, one]) => inner(one));
    else made[key] = Object.fromEntries(entries.map(([name, one]) => [name, inner(one)]));
  }
  return made;
}

function referenceTo(schema: Schema, target: Schema, place: Place): string {
  const name = `${place.isPatch ? 'patch' : 'whole'}-${Buffer.from(`${schema.$ref}`).toString('hex')}`;
  if (!place.$defs[name]) {
    place.$defs[name] = {};
    place.$defs[name] = { allOf: [{ counted: true }, convert(target, { ...place, outer: [] })] };
  }
  return `#/$defs/${name}`;
}

/** Past the safe range, an integer may have been rounded when it was parsed. */
function integerLimits({ format = '', minimum, maximum }: Schema): Schema {
  const [least = -Infinity, most = Infinity] = integerFormats[format] ?? [];
  return {
    minimum: Math.max(Number(minimum ?? least), least, Number.MIN_SAFE_INTEGER),
    maximum: Math.min(Number(maximum ?? most), most, Number.MAX_SAFE_INTEGER),
  };
}

/** The kernel's keywords that a schema calls for. */
function addedKeywords(schema: Schema, { outer }: Place): Schema {
  const { format, multipleOf, uniqueItems, contentEncoding } = schema;
  const types = [schema.type ?? []].flat();
  const added: Schema = { multipleOf: undefined, uniqueItems: undefined };
  if (multipleOf) added.decimalStep = multipleOf;
  if (uniqueItems) added.distinct = true;
  if (contentEncoding) added.format = contentEncoding as string;
  if (types.includes('number') ? !!integerFormats[format ?? ''] : types.includes('integer'))
    Object.assign(added, integerLimits(schema));
  if (format === 'uuid') return { ...added, format: undefined, uuid: true };
  if (format === 'date-time') return { ...added, format: undefined, instant: true };

  // What no other keyword looks at must still be fit for the database.
  const isComposed = ['allOf', 'anyOf', 'oneOf', '$ref', 'enum', 'const'].some(
    (key) => key in schema,
  );
  const isClosed = [schema, ...outer].some(
    (one) => one.additionalProperties === false || one.unevaluatedProperties === false,
  );
  const isOpen =
    (types.includes('object') && !isClosed) ||
    (types.includes('array') && !schema.items) ||
    (types.length === 0 && !isComposed && outer.length === 0);
  return isOpen || types.includes('string') ? { ...added, storable: true } : added;
}

function convert(source: Schema, place: Place): Schema {
  if (typeof source !== 'object') return source;
  if (source['x-new-id']) return { newId: true };
  if (place.hasFiles && isBinary(source))
    return { fileOfBytes: [source.minLength, source.maxLength] };
  const envelope = source['x-envelope'] as string[] | undefined;
  if (envelope) {
    const fields = envelope.map((key) => [key, source.properties?.[key]]);
    const properties = Object.fromEntries(fields);
    return withSubschemas({ type: 'object', required: envelope, properties }, place);
  }
  // An `$id` would change what the back references mean.
  const { $id, $schema, $anchor, $defs, definitions, ...schema } = withoutSearch(source);
  const made = { ...withSubschemas(schema, place), ...addedKeywords(source, place) };
  const target = targetOf(schema);
  if (target) made.$ref = referenceTo(schema, target, place);

  // A `readOnly` field is deleted before this check, and must neither be missed nor come back.
  const shape = shapeOf(...place.outer, source);
  const isWritable = (key: string) => place.keepsReadOnly || !shape.member(key)?.is('readOnly');
  made.required = schema.required?.filter(isWritable);
  for (const [key, field] of Object.entries(made.properties ?? {})) {
    if (typeof field !== 'object') continue;
    field.default =
      place.isPatch || !isWritable(key) ? undefined : shape.member(key)?.get('default');
  }
  return made;
}

export function requestSchema(schema: Schema, options: RequestOptions): Schema {
  const $defs = {};
  const made = convert(schema, { ...options, outer: [], $defs });
  return typeof made === 'object' ? { ...made, $defs } : made;
}
