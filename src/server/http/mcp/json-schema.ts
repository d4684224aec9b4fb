import { applicators, inPlace, type Schema, targetOf } from '../../../protocol/checks/schema.js';
import { shapeOf } from '../../../protocol/checks/shape.js';

/** OpenAPI's own keywords, and those that lose their meaning once references are resolved. */
const dropped =
  /^(x-.*|example|xml|externalDocs|discriminator|definitions|\$(id|schema|anchor|defs))$/;

/** Writes the schemas of one tool as plain JSON Schema. Those that refer to themselves go into `$defs`. */
export class SchemaWriter {
  readonly $defs: Record<string, Schema> = {};
  private readonly names = new Map<unknown, string>();

  /** A default is left out of a patch, where it does not apply. `outer` are the schemas around this one for the same value. */
  write(schema: Schema, isPatch = false, outer: readonly Schema[] = []): Schema {
    if (typeof schema !== 'object') return schema;
    const kept = Object.entries(schema).filter(([key]) => !dropped.test(key));
    const made: Schema = Object.fromEntries(kept);
    if (isPatch) made.default = undefined;

    const shape = shapeOf(...outer, schema);
    const isInput = (name: string) => !shape.member(name)?.is('readOnly');
    made.required = schema.required?.filter(isInput);
    for (const key of Object.values(applicators).flat()) {
      if (schema[key] === undefined) continue;
      const around = inPlace.includes(key) ? [...outer, schema] : [];
      const inner = (one: Schema) => this.write(one, isPatch && key !== 'items', around);
      if (applicators.one.includes(key)) made[key] = inner(schema[key] as Schema);
      else if (applicators.list.includes(key)) made[key] = (schema[key] as Schema[]).map(inner);
      else {
        const members = Object.entries(schema[key] as Record<string, Schema>)
          .filter(([name]) => key !== 'properties' || isInput(name))
          .map(([name, one]) => [name, inner(one)]);
        made[key] = Object.fromEntries(members);
      }
    }

    const target = targetOf(schema);
    if (target) made.$ref = `#/$defs/${this.define(String(schema.$ref), target)}`;
    return made;
  }

  private define(ref: string, target: Schema): string {
    const known = this.names.get(ref);
    if (known) return known;
    const name = `${ref.split('/').at(-1)?.replace(/\W/g, '_')}_${this.names.size + 1}`;
    this.names.set(ref, name);
    this.$defs[name] = this.write(target);
    return name;
  }
}
