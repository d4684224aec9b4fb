import { relative, resolve } from 'node:path';
import ts from 'typescript';
import { createRuntime, missingBuiltIns } from './runtime.js';

/** What the runtime cannot show, because Node's classes stand in, or because Pawl adds it. */
const missingMembers = [
  'Crypto.subtle',
  'Request.cache',
  'Symbol.dispose',
  'Symbol.asyncDispose',
  'Headers.getSetCookie',
];

/** `ArrayConstructor.from` and `ReadonlyMap.get` become `Array.from` and `Map.get`. */
function nameOf(declaration, name) {
  let owner = declaration.parent;
  while (owner && !owner.name) owner = owner.parent;
  if (!owner) return name;
  const plain = owner.name.text.replace(/^Readonly|Constructor$/g, '');
  return `${plain.replace(/^\w+\d+(Clamped)?Array$/, 'Uint8Array')}.${name}`;
}

function isInType(node) {
  const { parent } = node;
  const isBaseClass =
    ts.isExpressionWithTypeArguments(parent) && ts.isClassLike(parent.parent.parent);
  return !isBaseClass && !!ts.findAncestor(parent, ts.isTypeNode);
}

/** Lists each use of a global, a built-in or a regular expression's flag that a phone lacks. */
export function missingUses(files) {
  const { options } = ts.getParsedCommandLineOfConfigFile('tsconfig.browser.json', {}, ts.sys);
  const program = ts.createProgram(files, { ...options, lib: ['lib.esnext.d.ts', 'lib.dom.d.ts'] });
  const checker = program.getTypeChecker();
  const { realm } = createRuntime();
  const missing = new Set([
    ...missingBuiltIns.map((path) => path.replace('.prototype', '')),
    ...missingMembers,
  ]);
  const isMissing = (name) =>
    missing.has(name) || (!name.includes('.') && !(name in realm) && name !== 'crypto');

  function useAt(node) {
    if (ts.isRegularExpressionLiteral(node)) return /\/\w*v\w*$/.test(node.text) && 'the v flag';
    if (!ts.isIdentifier(node) || isInType(node)) return undefined;
    const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile()))
      return undefined;
    const name = nameOf(
      ts.isVariableDeclaration(declaration) ? declaration.parent : declaration,
      node.text,
    );
    return isMissing(name) && name;
  }

  const found = new Set();
  for (const file of files) {
    const visit = (node) => {
      const use = useAt(node);
      if (use) found.add(`${relative('.', file)}: ${use}`);
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(resolve(file)));
  }
  return [...found];
}
