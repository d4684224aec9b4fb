/** Freezes a value and all inside it, so that code which edits a shared record in place fails loudly. */
export function freeze<T>(value: T): T {
  if (typeof value !== 'object' || Object.isFrozen(value) || ArrayBuffer.isView(value))
    return value;
  if (Array.isArray(value)) for (const item of value) freeze(item);
  else for (const key in value) freeze(value[key]);
  return Object.freeze(value);
}
