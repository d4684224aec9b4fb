/** The part of a schema that its TypeScript type says too. An empty one fits any value. */
export interface Outline {
  /** Each is a result of `typeof`, or `array` or `null`. */
  types?: string[];
  values?: unknown[];
  required?: string[];
  fields?: Record<string, Outline>;
  /** An array's items, or the fields that `fields` does not name. */
  rest?: Outline;
  /** The value must fit one of these too. */
  options?: Outline[];
}

/** Whether a JSON value has the outline's type. It may have more fields. */
export function fitsOutline(value: unknown, outline: Outline | undefined): boolean {
  if (!outline) return true;
  const { types, values, required = [], fields, rest, options } = outline;
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  return (
    value === undefined ||
    ((types?.includes(type) ?? true) &&
      (values?.includes(value) ?? true) &&
      (options?.some((option) => fitsOutline(value, option)) ?? true) &&
      (Object(value) !== value ||
        ((type === 'array' || required.every((key) => value?.[key as never] !== undefined)) &&
          Object.entries(value as object).every(([key, inner]) =>
            fitsOutline(inner, fields?.[key] ?? rest),
          ))))
  );
}
