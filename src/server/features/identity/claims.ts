const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/**
 * The values at a dotted path. A name at any depth may hold dots itself, as a URL or a client's id
 * does, and the longest name that leads to something wins. `*` stands for every member.
 */
function valuesAt(node: unknown, parts: readonly string[]): unknown[] {
  if (parts.length === 0) return node === null ? [] : [node];
  if (!isObject(node)) return [];
  for (let length = parts.length; length > 0; length--) {
    const [name, rest] = [parts.slice(0, length).join('.'), parts.slice(length)];
    const members = Object.hasOwn(node, name)
      ? [node[name]]
      : name === '*'
        ? Object.values(node)
        : [];
    const found = members.flatMap((member) => valuesAt(member, rest));
    if (found.length > 0) return found;
  }
  return [];
}

const isText = (value: unknown) => typeof value === 'string' || Number.isSafeInteger(value);

/** The texts that a claim holds, alone or in a list. Undefined if it is missing or has another shape. */
export function claimTexts(claims: object, name: string): string[] | undefined {
  const found = valuesAt(claims, name.split('.'));
  const values = found.flat();
  const texts = values.filter(isText).map(String);
  if (found.length === 0 || (values.length > 0 && texts.length === 0)) return undefined;
  return texts.filter((text) => text !== '');
}
