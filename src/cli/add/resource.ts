import { recordColumns, SetupError } from '../../server/app/cli-entry.js';
import { enumType, type FieldType, plainTypes, referenceType, typeNames } from './field-types.js';
import { type Name, nameOf, singularAndPlural } from './names.js';

export interface Field extends FieldType {
  name: Name;
  /** It may be null. */
  optional: boolean;
  /** The name of the kind that it refers to. */
  refersTo?: string;
}

/** What `pawl add` was asked for. */
export interface Resource {
  one: Name;
  many: Name;
  /** What the names of its files begin with. */
  file: string;
  fields: Field[];
  /** The roles that get `permission`, which its writes need. Without it, every member may write. */
  writers?: { roles: string[]; permission: string };
}

export interface ResourceOptions {
  plural?: string;
  writers?: string;
}

const kernelFields = [...Object.keys(recordColumns()), 'version'];
const projectFiles = ['index', 'openapi', 'tables'];
const systemColumns = ['tableoid', 'xmin', 'xmax', 'cmin', 'cmax', 'ctid'];

/** A create may leave out an optional field, and a boolean, which is then false. */
export const isRequired = ({ optional, schema }: Field) => !optional && schema.type !== 'boolean';

function enumValues(text: string, list = ''): string[] {
  const values = list.split(',');
  if (values.every((value) => /^[\p{L}\p{N}_.+-]+$/u.test(value))) return [...new Set(values)];
  throw new SetupError(
    `${text}: list the values with commas between them, such as status:enum=open,done. A value has letters, digits and _ . + -`,
  );
}

function referenceField(text: string, given: Name, target: string | undefined, kinds: string[]) {
  const bare = given.words.replace(/ id$/, '');
  const wanted = target ?? bare;
  const refersTo = [wanted, singularAndPlural(wanted)[1].camel].find((name) =>
    kinds.includes(name),
  );
  if (refersTo)
    return { ...referenceType(refersTo), name: nameOf(`${bare} id`, 'field'), refersTo };
  throw new SetupError(
    `${text}: there is no resource "${wanted}". Add it first, or write ${given.camel}:ref=RESOURCE with one of: ${kinds.join(', ')}.`,
  );
}

function parseField(text: string, kinds: string[]): Field {
  const [, given, type = '', argument, mark] =
    /^([^:]*):(\w+)(?:=([^:?]*))?(:optional|\?)?$/.exec(text) ?? [];
  if (given === undefined)
    throw new SetupError(
      `"${text}" is not a field. Write NAME:TYPE or NAME:TYPE:optional. The types are ${typeNames}.`,
    );
  const [name, optional] = [nameOf(given, 'field'), !!mark];
  if (type === 'ref') return { ...referenceField(text, name, argument, kinds), optional };
  if (type === 'enum') return { ...enumType(enumValues(text, argument)), name, optional };
  const plain = Object.hasOwn(plainTypes, type) && argument === undefined && plainTypes[type];
  if (plain) return { ...plain, name, optional };
  throw new SetupError(`${text} has an unknown type. The types are ${typeNames}.`);
}

function checkField({ name, refersTo, optional }: Field, earlier: readonly Field[], own: Name) {
  const fault =
    (kernelFields.includes(name.camel) && 'is one that Pawl gives every record. Leave it out') ||
    (systemColumns.includes(name.snake) && 'is reserved by PostgreSQL. Choose another name') ||
    (name.camel in {} && 'is a property of every JavaScript object. Choose another name') ||
    (earlier.some((field) => field.name.snake === name.snake) && 'is given twice') ||
    (refersTo === own.camel && !optional && 'needs :optional, or there could be no first record');
  if (fault) throw new SetupError(`The field ${name.camel} ${fault}.`);
}

/** `kinds` are the names of the record kinds that a field may refer to. */
export function parseResource(
  name: string,
  fieldTexts: readonly string[],
  { plural, writers, kinds }: ResourceOptions & { kinds: readonly string[] },
): Resource {
  const [one, many] = singularAndPlural(name, plural);
  const fields = fieldTexts.map((text) => parseField(text, [...kinds, many.camel]));
  for (const [index, field] of fields.entries()) checkField(field, fields.slice(0, index), many);
  const roles = [...new Set(writers?.split(',').map((role) => role.trim()))];
  const permission = `${many.camel}:write`;
  const file = projectFiles.includes(many.kebab) ? `own-${many.kebab}` : many.kebab;
  return { one, many, file, fields, writers: roles.length > 0 ? { roles, permission } : undefined };
}
