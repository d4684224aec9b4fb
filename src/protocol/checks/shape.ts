import { isObject } from '../merge-patch.js';
import { compilePattern } from './patterns.js';
import { constantsOf, partsOf, type Schema, schemasIn } from './schema.js';

/** `Map.getOrInsertComputed`, which not every device has. */
function memo<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

const typeOf = (value: unknown) =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;

const overlaps = (a: string, b: string) =>
  a === b || [a, b].every((type) => type === 'integer' || type === 'number');

/** Schemas that add to a value under some condition. */
const conditionalsOf = (part: Schema) =>
  [part.then, part.else, ...Object.values(part.dependentSchemas ?? {})] as (Schema | undefined)[];

/** Whether a value that fits a condition by its types, constants and required fields also meets it. */
const isShallow = ({ properties = {}, required, ...rest }: Schema) =>
  [rest, ...Object.values(properties)].every((one) =>
    Object.keys(one).every((key) => ['type', 'const', 'enum', 'description'].includes(key)),
  );

const optionsOf = (part: Schema) => [...(part.oneOf ?? []), ...(part.anyOf ?? [])];

/** The shapes of one root, by their parts. A schema that refers to itself has only so many. */
class Shapes {
  private readonly ids = new Map<Schema, number>();
  private readonly made = new Map<string, Shape>();

  of(schemas: readonly unknown[]): Shape {
    const parts = [...new Set((schemas as Schema[]).flatMap(partsOf))];
    const key = parts.map((part) => memo(this.ids, part, () => this.ids.size)).join();
    return memo(this.made, key, () => new Shape(parts, this));
  }
}

export const shapeOf = (...schemas: (Schema | undefined)[]) => new Shapes().of(schemas);

/**
 * What the schemas that apply to one value say together, however `allOf` and `$ref` spread it.
 * It answers questions about structure. Whether a value is valid is for Ajv to say.
 */
class Shape {
  /** The names in `properties`. */
  readonly keys: ReadonlySet<string>;
  readonly required: readonly string[];
  /** Those of `oneOf` and `anyOf`. */
  readonly options: readonly Schema[];
  /** Those of `then`, `else` and `dependentSchemas`. */
  readonly conditionals: readonly Schema[];
  private readonly patterns: [RegExp, Schema][];
  private readonly tupleLength: number;
  private readonly constants: unknown[] | undefined;
  private readonly members = new Map<string, Shape>();
  private readonly items: Shape[] = [];
  private readonly holdings = new Map<string, boolean>();
  private readonly marks = new Map<string, unknown>();
  private optionShapes: Shape[] | undefined;
  private knownRest: { rest: Shape | undefined } | undefined;
  private knownTypes: { types: string[] | undefined } | undefined;

  constructor(
    readonly parts: readonly Schema[],
    private readonly shapes: Shapes,
  ) {
    this.keys = new Set(parts.flatMap((part) => Object.keys(part.properties ?? {})));
    this.required = [...new Set(parts.flatMap((part) => part.required ?? []))];
    this.options = parts.flatMap(optionsOf);
    this.conditionals = parts.flatMap(conditionalsOf).filter((one) => typeof one === 'object');
    this.patterns = parts
      .flatMap((part) => Object.entries(part.patternProperties ?? {}))
      .map(([pattern, schema]) => [compilePattern(pattern), schema]);
    this.tupleLength = Math.max(0, ...parts.map((part) => part.prefixItems?.length ?? 0));
    this.constants = parts.map(constantsOf).findLast(Boolean);
  }

  /** The types that the value can have, or undefined for any. */
  get types(): string[] | undefined {
    this.knownTypes ??= { types: this.findTypes() };
    return this.knownTypes.types;
  }

  private findTypes(): string[] | undefined {
    const lists = this.parts.flatMap(({ type }) => (type ? [[type].flat()] : []));
    if (lists.length > 0)
      return lists.reduce((all, next) => all.filter((a) => next.some((b) => overlaps(a, b))));
    const possible = this.constants?.map(typeOf) ?? this.choices.flatMap(({ types }) => types);
    if (possible.length === 0 || possible.includes(undefined)) return undefined;
    return [...new Set(possible as string[])];
  }

  private get choices(): Shape[] {
    this.optionShapes ??= this.options.map((option) => this.shapes.of([option]));
    return this.optionShapes;
  }

  /** Some part has a rule for fields or items that this shape does not give by a fixed name. */
  get isIrregular(): boolean {
    return this.patterns.length > 0 || this.tupleLength > 0;
  }

  /** What applies to the fields that no part names. With none, they are not listed. */
  private get extras(): unknown[] {
    const said = this.parts
      .flatMap((part) => [part.additionalProperties, part.unevaluatedProperties])
      .filter((schema) => schema !== undefined);
    if (said.includes(false)) return [];
    const namesFields = this.patterns.length > 0 || this.parts.some((part) => part.properties);
    return said.length > 0 || namesFields ? said : [true];
  }

  /** The shape of the fields that no part names, if it has such fields. A bare `type: object` has any. */
  get rest(): Shape | undefined {
    this.knownRest ??= { rest: this.extras.length > 0 ? this.shapes.of(this.extras) : undefined };
    return this.knownRest.rest;
  }

  /** The shape of a field, unless the schemas do not list it. */
  member(key: string): Shape | undefined {
    const known = this.members.get(key);
    if (known) return known;
    const matching = this.patterns.filter(([pattern]) => pattern.test(key)).map(([, one]) => one);
    if (!this.keys.has(key)) return matching.length > 0 ? this.shapes.of(matching) : this.rest;
    const named = this.parts.map((part) => part.properties?.[key]);
    return memo(this.members, key, () => this.shapes.of([...named, ...matching]));
  }

  item(index = this.tupleLength): Shape {
    const at = Math.min(index, this.tupleLength);
    this.items[at] ??= this.shapes.of(
      this.parts.map((part) => part.prefixItems?.[at] ?? part.items ?? part.unevaluatedItems),
    );
    return this.items[at];
  }

  /** The value of a keyword in some part. */
  get(keyword: string): unknown {
    return memo(
      this.marks,
      keyword,
      () => this.parts.findLast((part) => part[keyword] !== undefined)?.[keyword],
    );
  }

  /** Whether the field as a whole is so. A mark on one of its options, or on its items, counts. */
  is(mark: 'readOnly' | 'writeOnly'): boolean {
    return memo(this.holdings, `is ${mark}`, () =>
      schemasIn(this.parts, ['allOf', 'anyOf', 'oneOf', 'items']).some((one) => one[mark]),
    );
  }

  /** Whether a keyword is set anywhere inside. */
  holds(keyword: string): boolean {
    return memo(this.holdings, keyword, () =>
      schemasIn(this.parts).some((schema) => schema[keyword]),
    );
  }

  private allows(value: unknown): boolean {
    if (this.constants && typeof value !== 'object' && !this.constants.includes(value))
      return false;
    const type = value instanceof Date ? 'string' : typeOf(value);
    return this.types?.some((own) => overlaps(own, type)) ?? true;
  }

  /** It looks one level deep, and lets other fields pass: an answer may be a whole record. */
  private fits(value: unknown): boolean {
    if (!this.allows(value)) return false;
    if (!isObject(value)) return true;
    const isExcused = (field?: Shape) => field?.is('readOnly') || field?.is('writeOnly');
    return (
      this.required.every((key) => value[key] !== undefined || isExcused(this.member(key))) &&
      [...this.keys].every(
        (key) => value[key] === undefined || this.member(key)?.allows(value[key]),
      )
    );
  }

  /** Where it cannot tell whether the `if` holds, both `then` and `else`. */
  private conditionalsFor(part: Schema, value: unknown): unknown[] {
    const dependent = Object.entries(part.dependentSchemas ?? {})
      .filter(([key]) => isObject(value) && value[key] !== undefined)
      .map(([, schema]) => schema);
    if (!part.if) return dependent;
    const fits = this.shapes.of([part.if]).fits(value);
    const surely = fits && isShallow(part.if as Schema);
    return [...dependent, fits && part.then, !surely && part.else];
  }

  private joined(more: readonly unknown[]): Shape {
    return this.shapes.of([...this.parts, ...more]);
  }

  /** With every option and conditional schema, for a value that is not known. */
  widened(): Shape {
    const wider = this.joined([...this.options, ...this.conditionals]);
    return wider === this ? this : wider.widened();
  }

  /** With the conditional schemas and the options that a value fits. If it fits no option, with all. */
  narrowed(value: unknown): Shape {
    if (this.options.length === 0 && this.conditionals.length === 0) return this;
    const chosen = this.parts.flatMap((part) => {
      const options = optionsOf(part);
      const fitting = options.filter((option) => this.shapes.of([option]).fits(value));
      return [...(fitting.length > 0 ? fitting : options), ...this.conditionalsFor(part, value)];
    });
    const narrower = this.joined(chosen);
    return narrower === this ? this : narrower.narrowed(value);
  }
}

export type { Shape };
