type Versioned = { readonly version: number };

/**
 * The second half accepts nothing more. It makes the compiler keep the 'done' in
 * `increment({ ...task, status: 'done' })`, which it would otherwise widen to `string`.
 */
type KeepingLiterals = Versioned | (Versioned & Record<string, ''>);

/**
 * Moves a record's version. An operation that can reach this call is guarded and must require
 * `If-Match`: the perimeter check holds that in the source, and the kernel at run time. However
 * often it is called, one operation moves the version once.
 */
export function increment<T extends KeepingLiterals>(record: T): T {
  return { ...record, version: record.version + 1 };
}
