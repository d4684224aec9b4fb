import { dirname, relative, sep } from 'node:path';
import ts from 'typescript';
import { SetupError } from '../../server/app/cli-entry.js';

const KERNEL_SPECIFIER = 'pawl/server';

export interface Place {
  /** Relative to the project's root, with forward slashes. */
  file: string;
  line: number;
}

/** A program, divided into the code to follow and the code to stop at. */
export interface Project {
  root: string;
  checker: ts.TypeChecker;
  /** Every file but the kernel's and the dependencies'. */
  ownFiles: ReadonlySet<ts.SourceFile>;
  increment: ReadonlySet<ts.Node>;
  handlerInterface: ts.Symbol;
}

export function openProject(program: ts.Program, root: string): Project {
  const checker = program.getTypeChecker();
  const local = program
    .getSourceFiles()
    .filter((file) => !program.isSourceFileDefaultLibrary(file))
    .filter((file) => !relative(root, file.fileName).split(sep).includes('node_modules'));
  const entry = findKernelEntry(local, checker);
  const kernelFolder = `${dirname(entry.file.fileName)}/`;
  const ownFiles = new Set(local.filter((file) => !file.fileName.startsWith(kernelFolder)));

  const [broken] = [...ownFiles].flatMap((file) => program.getSyntacticDiagnostics(file));
  if (broken) {
    const reason = ts.flattenDiagnosticMessageText(broken.messageText, '\n');
    throw new SetupError(`${formatPlace(placeAt(root, broken.file, broken.start))}: ${reason}`);
  }

  const exported = (name: string) => {
    const symbol = checker.tryGetMemberInModuleExports(name, entry.symbol);
    const target = symbol && withoutAlias(checker, symbol);
    if (!target?.declarations)
      throw new SetupError(`${entry.file.fileName} does not export ${name}.`);
    return target;
  };
  const increment = new Set(exported('increment').declarations);
  return { root, checker, ownFiles, increment, handlerInterface: exported('Handler') };
}

/** Asks where the project's own imports lead, so that its conditions and path mappings apply. */
function findKernelEntry(files: ts.SourceFile[], checker: ts.TypeChecker) {
  for (const statement of files.flatMap((file) => file.statements)) {
    if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
    const specifier = statement.moduleSpecifier;
    if (!specifier || !ts.isStringLiteral(specifier) || specifier.text !== KERNEL_SPECIFIER) {
      continue;
    }
    const symbol = checker.getSymbolAtLocation(specifier);
    const file = symbol?.declarations?.find(ts.isSourceFile);
    if (symbol && file) return { symbol, file };
    throw new SetupError(
      `Cannot resolve '${KERNEL_SPECIFIER}' from ${specifier.getSourceFile().fileName}. ` +
        'Install pawl, and set "module" to "NodeNext" in tsconfig.json.',
    );
  }
  throw new SetupError(`No file that tsconfig.json includes imports '${KERNEL_SPECIFIER}'.`);
}

export function withoutAlias(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** What a name stands for as a value, past imports and re-exports. */
export function symbolOf({ checker }: Project, name: ts.Node): ts.Symbol | undefined {
  const symbol =
    ts.isShorthandPropertyAssignment(name.parent) && name.parent.name === name
      ? checker.getShorthandAssignmentValueSymbol(name.parent)
      : checker.getSymbolAtLocation(name);
  return symbol && withoutAlias(checker, symbol);
}

export function isOwn(project: Project, node: ts.Node): boolean {
  return project.ownFiles.has(node.getSourceFile());
}

export function placeOf({ root }: Project, node: ts.Node): Place {
  return placeAt(root, node.getSourceFile(), node.getStart());
}

function placeAt(root: string, source: ts.SourceFile, position: number): Place {
  return {
    file: relative(root, source.fileName).replaceAll(sep, '/'),
    line: source.getLineAndCharacterOfPosition(position).line + 1,
  };
}

export function formatPlace({ file, line }: Place): string {
  return `${file}:${line}`;
}
