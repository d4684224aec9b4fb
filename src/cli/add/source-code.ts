import ts from 'typescript';
import { SetupError } from '../../server/app/cli-entry.js';
import type { Exports } from './code-files.js';

const parse = (text: string) => ts.createSourceFile('index.ts', text, ts.ScriptTarget.Latest, true);

function nodesIn(node: ts.Node): ts.Node[] {
  const nodes = [node];
  ts.forEachChild(node, (child) => void nodes.push(...nodesIn(child)));
  return nodes;
}

/** The first argument of each call of that function. */
const argumentsTo = (name: string, file: ts.SourceFile) =>
  nodesIn(file).flatMap((node) =>
    ts.isCallExpression(node) && node.expression.getText() === name
      ? (node.arguments[0] ?? [])
      : [],
  );

function propertyOf(object: ts.Expression | undefined, key: string): ts.Expression | undefined {
  if (!object || !ts.isObjectLiteralExpression(object)) return undefined;
  return object.properties
    .filter(ts.isPropertyAssignment)
    .find(({ name }) => name.getText() === key)?.initializer;
}

const textOf = (node?: ts.Node) => (node && ts.isStringLiteralLike(node) ? node.text : undefined);

/** The names of the record kinds and of the tables that a file declares. */
export function declaredIn(text: string) {
  const file = parse(text);
  return {
    kinds: argumentsTo('defineKind', file).flatMap(
      (kind) => textOf(propertyOf(kind, 'name')) ?? [],
    ),
    tables: argumentsTo('pgTable', file).flatMap((name) => textOf(name) ?? []),
  };
}

export const identifiersIn = (text: string): Set<string> =>
  new Set(nodesIn(parse(text)).flatMap((node) => (ts.isIdentifier(node) ? node.text : [])));

type Insertion = [at: number, text: string];

/** Adds a last item in the style of those before it: on their line, or on one of its own. */
function append(list: ts.Node, items: readonly ts.Node[], item: string): Insertion {
  const last = items.at(-1);
  if (!last) return [list.getStart() + 1, ts.isArrayLiteralExpression(list) ? item : ` ${item} `];
  const [separator = ' '] =
    /\r?\n[ \t]*$/.exec(last.getFullText().slice(0, last.getLeadingTriviaWidth())) ?? [];
  return [last.end, `,${separator}${item}`];
}

/** The text of index.ts, with a resource imported and added to the module whose migrations lie beside it. */
export function withResource(text: string, from: string, { kind, handlers }: Exports): string {
  const file = parse(text);
  const module = argumentsTo('defineModule', file).find((options) =>
    /(['"`])(\.\/)?migrations\/?\1/.test(propertyOf(options, 'migrations')?.getText() ?? ''),
  );
  const [kinds, served] = [propertyOf(module, 'kinds'), propertyOf(module, 'handlers')];
  if (!kinds || !served || !ts.isArrayLiteralExpression(kinds))
    throw new SetupError(
      "index.ts has no module to add to. It needs a call such as defineModule({ migrations: new URL('migrations', import.meta.url), kinds: […], handlers: { … } }).",
    );
  const insertions: Insertion[] = [
    [
      file.statements.findLast(ts.isImportDeclaration)?.end ?? 0,
      `\nimport { ${[handlers, kind].sort().join(', ')} } from '${from}';`,
    ],
    append(kinds, kinds.elements, kind),
    ...(ts.isObjectLiteralExpression(served)
      ? [append(served, served.properties, `...${handlers}`)]
      : ([
          [served.getStart(), '{ ...'],
          [served.end, `, ...${handlers} }`],
        ] satisfies Insertion[])),
  ];
  return insertions
    .toSorted(([a], [b]) => b - a)
    .reduce((all, [at, added]) => all.slice(0, at) + added + all.slice(at), text);
}
